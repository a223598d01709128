"""`auditflow ask`."""

from contextlib import nullcontext
from typing import Annotated, Literal

import typer

from auditflow.agents.models.options import Models
from auditflow.audit import load, report_on
from auditflow.cli.edgar import Forms, locate
from auditflow.cli.failures import failing_for
from auditflow.cli.models import with_models
from auditflow.cli.options import Filing, Offline, Output, Previous
from auditflow.cli.output import show
from auditflow.overwriting import refuse_overwriting
from auditflow.report.formats import Format

_EXIT_STATUS = {"consistent": 0, "violation": 1, "undecided": 3}


@with_models
def ask(
    filing: Filing,
    question: Annotated[str, typer.Argument(help='Such as "is EPS right?" or "what was revenue?"')],
    previous: Previous = None,
    format: Annotated[Literal["text", "json"], typer.Option(help="How to write it.")] = "text",
    output: Output = None,
    offline: Offline = False,
    form: Forms = None,
    models: Models | None = None,
) -> None:
    """Check, look up or compare a filing's figures. Only a check that passes exits with 0."""
    from auditflow.agents.models.connection import connect
    from auditflow.agents.questions.inquiry import Inquiry

    with failing_for(filing, json=format == "json"):
        if previous:
            refuse_overwriting(output, previous)
        env = load(locate(filing, offline, form), offline, previous or ())
        with connect(models) if models else nullcontext() as connection:
            inquiry = Inquiry.of(env, question, connection)
            team = connection.team() if connection else None
            result = inquiry.answered(report_on(env, *inquiry.plan(), team))
            result = connection.with_usage(result) if connection else result
        show(result, Format(format), output)
    assert result.question
    raise typer.Exit(_EXIT_STATUS[result.question.verdict])
