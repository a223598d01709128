"""`auditflow audit` and `auditflow check`."""

from typing import Annotated

import typer

from auditflow.agents.models.options import Models
from auditflow.audit import EXAMPLE, audit_environment, check_environment, load, run_with_models
from auditflow.cli.ci import reporting_failure
from auditflow.cli.edgar import Forms, locate
from auditflow.cli.failures import failing_for
from auditflow.cli.models import with_models
from auditflow.cli.options import (
    FILING_HELP,
    FailOn,
    Filing,
    Offline,
    Output,
    Previous,
    ReportFormat,
    Rules,
    Validators,
)
from auditflow.cli.output import show
from auditflow.cli.storing import NoStore, stored
from auditflow.errors import UsageError
from auditflow.overwriting import refuse_overwriting
from auditflow.report.formats import Format
from auditflow.results.case import CaseName, Dimension
from auditflow.results.failing import exit_status
from auditflow.rules.catalog import select_rules


@with_models
def audit(
    filing: Annotated[str | None, typer.Argument(metavar="[FILING]", help=FILING_HELP)] = None,
    example: Annotated[bool, typer.Option("--example", help="Audit the packaged example.")] = False,
    rules: Rules = "all",
    previous: Previous = None,
    validators: Validators = None,
    fail_on: FailOn = "warning",
    format: ReportFormat = Format.TEXT,
    output: Output = None,
    offline: Offline = False,
    form: Forms = None,
    no_store: NoStore = False,
    models: Models | None = None,
) -> None:
    """Audit one filing, and keep the result in the evidence store."""
    if example == (filing is not None):
        raise UsageError("name one filing, or pass --example")
    source = str(EXAMPLE) if filing is None else filing
    with failing_for(source, json=format is Format.JSON):
        with reporting_failure(source, format, output, previous or ()):
            selected = select_rules(rules)
            if previous:
                refuse_overwriting(output, previous)
            env = load(locate(source, offline, form), offline, previous or (), validators or ())
            audited = run_with_models(models, lambda team: audit_environment(env, selected, team))
        with stored(audited, not (no_store or example)) as result:
            show(result, format, output)
    raise typer.Exit(exit_status(result, fail_on))


@with_models
def check(
    filing: Filing,
    rule: Annotated[str, typer.Option(help="A rule's number, such as 0126.")],
    concept: Annotated[str, typer.Option(help="Such as us-gaap:Assets.")],
    period: Annotated[str, typer.Option(help="2024-12-31, or 2024-01-01/2024-12-31.")],
    dimension: Annotated[
        list[str] | None, typer.Option(metavar="AXIS=MEMBER", help="Once for each dimension.")
    ] = None,
    statement: Annotated[str | None, typer.Option(help="Part of the statement's title.")] = None,
    format: ReportFormat = Format.TEXT,
    output: Output = None,
    offline: Offline = False,
    form: Forms = None,
    models: Models | None = None,
) -> None:
    """Have the auditors check one fact, whether or not an audit would flag it."""
    with failing_for(filing, json=format is Format.JSON):
        with reporting_failure(filing, format, output):
            pairs = [_dimension(text) for text in dimension or ()]
            case = CaseName(
                rule=rule, concept=concept, period=period, dimensions=pairs, statement=statement
            )
            env = load(locate(filing, offline, form), offline)
            result = run_with_models(models, lambda team: check_environment(env, case, team))
        show(result, format, output)
    raise typer.Exit(result.exit_status)


def _dimension(text: str) -> Dimension:
    axis, equals, member = text.partition("=")
    if not equals:
        raise UsageError(f"--dimension {text} has no member; write AXIS=MEMBER")
    return Dimension(axis=axis.strip(), member=member.strip())
