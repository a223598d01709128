"""`auditflow verify`."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from auditflow.audit import load
from auditflow.cli.edgar import Forms, locate
from auditflow.cli.failures import failing_for
from auditflow.cli.options import Filing, Offline
from auditflow.report.formats import as_json
from auditflow.report.phrases import count
from auditflow.results import AuditResult
from auditflow.results.saved import read_report

if TYPE_CHECKING:
    from auditflow.agents.verify.faults import Fault
    from auditflow.agents.verify.report import Verification


def verify(
    report: Annotated[Path, typer.Argument(metavar="REPORT.json", help="A saved JSON report.")],
    filing: Filing,
    format: Annotated[Literal["text", "json"], typer.Option(help="How to write it.")] = "text",
    offline: Offline = False,
    form: Forms = None,
) -> None:
    """Replay a report's trails against the filing. Exit status 1 if one does not hold."""
    with failing_for(filing, json=format == "json"):
        saved = read_report(report)
        env = load(locate(filing, offline, form), offline)
        from auditflow.agents.verify.report import verify_report

        verification = verify_report(env, saved)
        if format == "json":
            sys.stdout.write(as_json(verification.model_dump(mode="json"), indent=2))
        else:
            _print(verification, saved)
    raise typer.Exit(verification.exit_status)


def _print(verification: "Verification", report: AuditResult) -> None:
    from auditflow.report.terminal import safe

    lines = [line for fault in verification.faults for line in _described(fault, report)]
    lines += [f"Finding {id}: the solver ran out of time." for id in verification.undecided]
    trails = count(verification.trails, "trail")
    if verification.faults:
        lines.append(f"The report does not hold: {count(len(verification.faults), 'fault')}.")
        if (maker := report.versions.auditflow) != version("auditflow-xbrl"):
            lines.append(f"It was made by AuditFlow {maker}; verify it with that release.")
    elif not verification.undecided:
        lines.append(
            f"The report holds: {trails} with {count(verification.steps, 'step')} replayed."
        )
    print("\n".join(map(safe, lines)))


def _described(fault: "Fault", report: AuditResult) -> list[str]:
    finding = next((f for f in report.findings if f.id == fault.finding), None)
    if finding is None:
        return [f"The report: {fault.reason.rstrip('.')}.", ""]
    tool = next((f" ({step.tool})" for step in finding.trail if step.id == fault.step), "")
    subject = f"Step {fault.step}{tool}" if fault.step else "The finding"
    lines = [
        f"Finding {finding.id}: {finding.rule}, {finding.concept or finding.statement}",
        f"  {subject} was {fault.change}: {fault.reason}.",
    ]
    details = {"Slice": [", ".join(fault.slice)], "Core": fault.core, "Path": fault.path}
    for name, rows in details.items():
        lines += [f"  {'' if n else name:7}{row}" for n, row in enumerate(filter(None, rows))]
    return [*lines, ""]


def register(app: typer.Typer) -> None:
    app.command()(verify)
