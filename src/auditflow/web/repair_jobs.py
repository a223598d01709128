"""What a worker does for the repairs: the search that `fix` makes, and `fix` itself."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from auditflow.editing.copies import files_in
from auditflow.fixing.choosing import Choice, offered, shortlist
from auditflow.fixing.run import Request, first_audit, fix_filing
from auditflow.report import phrases
from auditflow.results import Cause, Finding
from auditflow.results.changes import changes_of
from auditflow.results.corrections import (
    CorrectionOutcome,
    FindingBrief,
    Offer,
    OfferedRepair,
    Offers,
)
from auditflow.results.edits import FactEdit
from auditflow.web.folders import zipped
from auditflow.xbrl.survey import XML


def search(request: Request) -> Offers:
    """An audit's search stops sooner, so its repairs and their ids may not be those of `fix`."""
    result = first_audit(request).result
    briefs = {brief.id: brief for brief in _briefs(result.findings)}
    repairs = {causes[0].group: shortlist(causes) for causes in offered(result)}
    offers = [
        Offer(
            findings=[briefs[id] for id in group.findings if id in briefs],
            repairs=[_offered(cause) for cause in repairs.get(group.number, ())],
            message=group.message,
        )
        for group in result.cause_groups
    ]
    offers.sort(key=lambda o: (not o.repairs, not any(r.singled_out for r in o.repairs)))
    grouped = {id for group in result.cause_groups for id in group.findings}
    others = [brief for id, brief in briefs.items() if id not in grouped]
    return Offers(state="done", offers=offers, unrepaired=others)


def correct(request: Request, repairs: Sequence[str]) -> tuple[CorrectionOutcome, bytes | None]:
    """With the corrected draft as a zip, if any repair was applied."""
    assert request.output
    result = fix_filing(request, Choice(repairs))
    content = _zipped(request.output) if any(r.applied for r in result.repairs) else None
    acceptance = f" {result.audit.acceptance.message}" if result.audit.acceptance else ""
    outcome = CorrectionOutcome(
        repairs=result.repairs,
        fixed=_briefs(result.fixed),
        not_rechecked=_briefs(result.not_rechecked),
        remaining=_briefs(result.audit.findings),
        warnings=result.warnings,
        summary=phrases.outcome(result.audit) + acceptance,
        sha256=hashlib.sha256(content).hexdigest() if content else None,
    )
    return outcome, content


def _briefs(findings: Iterable[Finding]) -> list[FindingBrief]:
    return [FindingBrief.of(finding) for finding in findings if finding.verdict == "violation"]


def _offered(cause: Cause) -> OfferedRepair:
    changes = changes_of(cause.edits)
    tags = (
        (e.fact, e.location.file) for e in cause.edits if isinstance(e, FactEdit) and e.location
    )
    return OfferedRepair(
        id=cause.id,
        message=cause.message,
        singled_out=cause.singled_out,
        changes_figure=cause.changes_figure or any(change.changes_figure for change in changes),
        changes=changes,
        evidence=cause.evidence,
        fact=next((fact for fact, file in tags if not file.lower().endswith(XML)), None),
    )


def _zipped(copy: Path) -> bytes:
    if not copy.is_dir():
        return copy.read_bytes()
    return zipped({name: (copy / name).read_bytes() for name in files_in(copy)})
