"""Fusing the juniors' opinions, and adding them to the finding. Its verdict and amounts stay."""

from collections.abc import Sequence
from decimal import Decimal

from auditflow.agents.account import checked_account
from auditflow.agents.opinions import Opinion, accepted_opinion
from auditflow.agents.reply import Reply
from auditflow.agents.state import AuditorState
from auditflow.aggregation.dempster import VACUOUS, Fusion, Mass, combine
from auditflow.aggregation.masses import PARAMETERS
from auditflow.results import AuditorOpinion, Finding, Masses
from auditflow.results.trail import FUSE, Step
from auditflow.rules.catalog import is_tie
from auditflow.rules.model import Verdict
from auditflow.verification.review import Objection


def answer_of(finding: Finding) -> tuple[Verdict, Decimal | None, Decimal | None]:
    """The senior's verdict, with the reported and expected amounts as the juniors gave them."""
    fused = finding.trail[-1].result or {}
    return finding.fused_verdict, _amount(fused["reported"]), _amount(fused["expected"])


def annotate(
    finding: Finding,
    reviewed: Sequence[tuple[AuditorState, Sequence[Objection]]],
    feedback: Sequence[Step],
    clock: dict[str, int],
    fused: bool,
) -> Finding:
    """`reviewed` has each junior's last submission, with the objections that remain."""
    work, auditors = [], []
    for state, objections in reviewed:
        opinion = accepted_opinion(state, objections)
        work.append((state, opinion))
        auditors.append(_opinion(state, opinion, is_accepted=not objections))
    fusion = _fusion([opinion.mass for _, opinion in work], fused)
    verdict, masses, conflict = fusion.mass.verdict, _masses(fusion.mass), round(fusion.conflict, 4)
    rounds = max(state.round for state, _ in work)
    agreeing = [(state, o) for state, o in work if o.mass.committed and o.mass.verdict == verdict]
    fuse = Step(
        id=f"s{len(feedback) + 1}",
        role="senior",
        round=rounds,
        tool=FUSE,
        arguments={auditor.role: auditor.masses.model_dump() for auditor in auditors},
        result={
            "verdict": verdict,
            "masses": masses.model_dump(),
            "conflict": conflict,
            "reported": _stated(agreeing, "reported"),
            "expected": _stated(agreeing, "expected"),
        },
        clock=clock,
    )
    steps = [*(step for state, _ in work for step in state.steps), *feedback, fuse]
    is_doubtful = conflict >= PARAMETERS.review_conflict
    if is_tie(finding.case.rule) and finding.verdict == "violation":
        # The structure seldom vouches for a tie, so conflict is usual even for an evident slip.
        is_doubtful = fusion.mass.probability < PARAMETERS.review_probability
    annotations = {
        "fused_verdict": verdict,
        "trust": round(fusion.trust, 4),
        "conflict": conflict,
        "needs_review": is_doubtful or verdict != finding.verdict,
        "auditors": auditors,
        "masses": masses,
        "rounds": rounds,
        "trail": sorted(steps, key=lambda step: step.round),
    }
    return finding.model_copy(update=annotations)


def _fusion(masses: Sequence[Mass], fused: bool) -> Fusion:
    if fused and len(masses) > 1:
        return combine(*masses)
    return Fusion(next((mass for mass in masses if mass.committed), VACUOUS), 0.0)


def _stated(work: Sequence[tuple[AuditorState, Opinion]], field: str) -> str | None:
    values = (getattr(opinion, field) or getattr(state.report, field) for state, opinion in work)
    return next(filter(None, values), None)


def _opinion(state: AuditorState, opinion: Opinion, is_accepted: bool) -> AuditorOpinion:
    return AuditorOpinion(
        role=state.role,
        verdict=opinion.mass.verdict,
        expected=_amount(opinion.expected),
        masses=_masses(opinion.mass),
        summary=opinion.summary,
        cites=state.report.cites if state.report else [],
        account=checked_account(state) if is_accepted else None,
        model=next((reply.model for reply in state.results(Reply).values()), None),
        model_failure=state.model_failure(),
    )


def _masses(mass: Mass) -> Masses:
    violation, consistent = round(mass.violation, 4), round(mass.consistent, 4)
    unknown = max(0.0, round(1 - violation - consistent, 4))
    return Masses(violation=violation, consistent=consistent, unknown=unknown)


def _amount(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)
