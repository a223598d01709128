"""`auditflow explain`."""

import os
import re
import sys
from typing import Annotated, Literal

import typer

from auditflow.audit import EXAMPLE, audit_environment, load
from auditflow.cli.edgar import locate
from auditflow.cli.failures import failing_for
from auditflow.cli.options import FILING_HELP, FailOn, Offline, Previous, Rules, Validators
from auditflow.cli.storing import NoStore, stored
from auditflow.errors import UsageError
from auditflow.report.formats import Format, render
from auditflow.results import AuditResult
from auditflow.results.causes import findings_of
from auditflow.results.failing import exit_status
from auditflow.rules.catalog import select_rules


def explain(
    subject: Annotated[
        str | None,
        typer.Argument(metavar="[FILING | ID]", help=f"{FILING_HELP} Or a stored finding's id."),
    ] = None,
    example: Annotated[bool, typer.Option("--example", help="Use the packaged example.")] = False,
    rules: Rules = "all",
    previous: Previous = None,
    validators: Validators = None,
    fail_on: FailOn = "warning",
    format: Annotated[Literal["text", "json"], typer.Option(help="How to write it.")] = "text",
    offline: Offline = False,
    no_store: NoStore = False,
) -> None:
    """Name the causes of a filing's findings, with the repairs that the evidence supports."""
    if example == (subject is not None):
        raise UsageError("name one filing or finding, or pass --example")
    source = str(EXAMPLE) if subject is None else subject
    with failing_for(source, json=format == "json"):
        selected = select_rules(rules)
        if re.fullmatch("[0-9a-fA-F]{4,16}", source) and not (no_store or os.path.lexists(source)):
            if previous:
                raise UsageError("a stored finding keeps its own history; leave out --previous")
            if validators:
                raise UsageError("a stored finding is not audited again; leave out --validator")
            result = _stored_group(source.lower())
            if format == "text":
                print(f"Finding {source}, and the filing's others that share its cause.\n")
            _show(result, format)
        else:
            env = load(locate(source, offline), offline, previous or (), validators or ())
            fresh = audit_environment(env, selected, thorough=True)
            with stored(fresh, not (no_store or example)) as result:
                _show(result, format)
    raise typer.Exit(exit_status(result, fail_on))


def _stored_group(id: str) -> AuditResult:
    """The finding's audit, cut down to the findings that share its cause."""
    from auditflow.store import Store

    with Store() as store:
        found = store.finding(id)
        result = store.load(found.run)
    groups = [group for group in result.cause_groups if found.finding.id in group.findings]
    causes = [cause for cause in result.causes for group in groups if cause.group == group.number]
    ids = {found.finding.id, *(id for cause in causes for id in findings_of(cause))}
    findings = [finding for finding in result.findings if finding.id in ids]
    update = {"findings": findings, "causes": causes, "cause_groups": groups}
    return result.model_copy(update=update)


def _show(result: AuditResult, format: str) -> None:
    if format == "json":
        sys.stdout.buffer.write(render(result, Format.JSON))
    else:
        from auditflow.report.terminal import console
        from auditflow.report.text import print_explanation

        terminal = console()
        with terminal.capture() as captured:
            print_explanation(result, terminal)
        sys.stdout.write("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()))
