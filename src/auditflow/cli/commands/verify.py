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
from auditflow.results.finding import Observation
from auditflow.results.saved import read_report

if TYPE_CHECKING:
    from auditflow.verification.faults import Fault
    from auditflow.verification.report import Verification


def verify(
    report: Annotated[Path, typer.Argument(metavar="REPORT.json", help="A saved JSON report.")],
    filing: Filing,
    previous: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH|edgar",
            help="Where the earlier filings that the report records are now, if they have moved.",
        ),
    ] = None,
    format: Annotated[Literal["text", "json"], typer.Option(help="How to write it.")] = "text",
    offline: Offline = False,
    form: Forms = None,
) -> None:
    """Replay a report's trails against the filing. Exit status 1 if one does not hold."""
    with failing_for(filing, json=format == "json"):
        from auditflow.agents.replay import TeamReplay
        from auditflow.history.recorded import recorded_history
        from auditflow.verification.report import listed_rules, verify_report

        saved = read_report(report)
        listed_rules(saved)  # refuses before the filing is fetched and loaded
        env = load(locate(filing, offline, form), offline)
        env = env.with_history(recorded_history(saved, previous or (), offline))
        verification = verify_report(env, saved, TeamReplay.of(saved))
        if format == "json":
            sys.stdout.write(as_json(verification.model_dump(mode="json"), indent=2))
        else:
            from auditflow.report.terminal import safe

            describe = _outcome if verification.same_filing else _mismatch
            print("\n".join(map(safe, describe(verification, saved))))
    raise typer.Exit(verification.exit_status)


def _mismatch(verification: "Verification", report: AuditResult) -> list[str]:
    """Against another filing, steps differ without anyone having altered them."""
    own = report.filing
    about = ", ".join(filter(None, (own.entity, own.form, own.period_end)))
    failing = sum(fault.finding is not None for fault in verification.faults)
    return [
        "The report does not hold: it was made from another filing, or another version of it.",
        f"It is a report on {own.source}{f' ({about})' * bool(about)}, with SHA-256 {own.sha256}.",
        f"Trails that fail on this filing: {failing:,} of {verification.trails:,}. "
        "`--format json` has every fault.",
    ]


def _outcome(verification: "Verification", report: AuditResult) -> list[str]:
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
        if (maker := report.versions.auditflow) != version("auditflow-xbrl"):
            lines.append(f"It was made by AuditFlow {maker}, so its messages were not compared.")
    if report.previous:
        lines.append(f"Replayed with the {count(len(report.previous), 'earlier filing')} recorded.")
    return [*lines, *_coverage(verification)]


def _coverage(verification: "Verification") -> list[str]:
    covered, others = verification.rules_covered, verification.rules_not_covered
    total = len(covered) + len(others)
    extent = f"{len(covered)} of the {total} rules: {', '.join(covered)}"
    extent = extent if others else f"all {total} rules"
    lines = [f"It covers {'only some checks of ' * verification.partial}{extent}."]
    if others:
        lines.append(f"It does not cover: {', '.join(others)}.")
    if verification.not_replayed:
        lines.append(f"Not replayed: {'; '.join(verification.not_replayed)}.")
    if failing := verification.failing_not_covered:
        lines.append(f"Beyond it, this filing fails {', '.join(failing)}; run `auditflow audit`.")
    return lines


def _described(fault: "Fault", report: AuditResult) -> list[str]:
    finding = next(
        (f for f in (*report.findings, *report.observations) if f.id == fault.finding), None
    )
    if finding is None:
        return [f"The report: {fault.reason.rstrip('.')}.", ""]
    tool = next((f" ({step.tool})" for step in finding.trail if step.id == fault.step), "")
    kind = "observation" if isinstance(finding, Observation) else "finding"
    subject = f"Step {fault.step}{tool}" if fault.step else f"The {kind}"
    lines = [
        f"{kind.capitalize()} {finding.id}: {finding.rule}, {finding.concept or finding.statement}",
        f"  {subject} was {fault.change}: {fault.reason}.",
    ]
    details = {"Slice": [", ".join(fault.slice)], "Core": fault.core, "Path": fault.path}
    for name, rows in details.items():
        lines += [f"  {'' if n else name:7}{row}" for n, row in enumerate(filter(None, rows))]
    return [*lines, ""]
