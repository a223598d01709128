"""Fusing the juniors' opinions, and writing the finding.

The verdict and every amount are the checker's own, whatever the juniors did.
"""

import hashlib
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from auditflow.agents.desk import Desk
from auditflow.agents.models.account import checked_account
from auditflow.agents.models.reply import Reply
from auditflow.agents.opinions import Opinion
from auditflow.aggregation.dempster import VACUOUS, Fusion, Mass, combine
from auditflow.aggregation.masses import PARAMETERS
from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.results import AuditorOpinion, Finding, Masses
from auditflow.results.evidence import Location
from auditflow.results.trail import FUSE, Step
from auditflow.rules.model import Case, Check, Verdict
from auditflow.tools.checkers import CheckResult, check_result


class Answer(NamedTuple):
    """The senior's own, from what the juniors reported. The finding's amounts are the checker's."""

    verdict: Verdict
    reported: Decimal | None
    expected: Decimal | None


def answer_of(finding: Finding) -> Answer:
    fused = finding.trail[-1].result or {}
    return Answer(finding.fused_verdict, _amount(fused["reported"]), _amount(fused["expected"]))


def conclude(
    env: Environment,
    check: Check,
    work: Sequence[tuple[Desk, Opinion]],
    feedback: Sequence[Step],
    clock: dict[str, int],
    fused: bool = True,
) -> Finding:
    desks, opinions = zip(*work, strict=True)
    fusion = _fusion([opinion.mass for opinion in opinions], fused)
    result, case = check_result(env, check), check.case
    rounds = max(desk.round for desk in desks)
    masses, conflict = _masses(fusion.mass), round(fusion.conflict, 4)
    auditors = [_opinion(desk, opinion) for desk, opinion in work]
    agreeing = [(d, o) for d, o in work if o.evidence and o.mass.verdict == fusion.mass.verdict]
    fuse = Step(
        id=f"s{len(feedback) + 1}",
        role="senior",
        round=rounds,
        tool=FUSE,
        arguments={auditor.role: auditor.masses.model_dump() for auditor in auditors},
        result={
            "verdict": fusion.mass.verdict,
            "masses": masses.model_dump(),
            "conflict": conflict,
            "reported": _said(agreeing, "reported"),
            "expected": _said(agreeing, "expected"),
        },
        clock=clock,
    )
    steps = [*(step for desk in desks for step in desk.steps()), *feedback, fuse]
    fact, statement = result.fact, _statement(env, check)
    role = statement.role if statement else None
    return Finding(
        id=finding_id(env.filing.sha256, case),
        key=_key(env, case),
        rule=case.code,
        statement=statement.title if statement else None,
        statement_role=role,
        concept=case.concept,
        label=env.label(case.concept, role) if case.concept else None,
        period=fact.period if fact else None,
        dimensions=fact.dimensions if fact else None,
        unit=case.unit,
        reported=_amount(fact.value if fact else None),
        decimals=fact.decimals if fact else None,
        expected=_amount(result.expected),
        verdict=result.verdict,
        fused_verdict=fusion.mass.verdict,
        trust=round(fusion.trust, 4),
        conflict=conflict,
        needs_review=conflict >= PARAMETERS.review_conflict
        or fusion.mass.verdict != result.verdict,
        message=result.message,
        location=fact.location if fact else _arc_location(env, check),
        fact=fact.fact if fact else None,
        labels={name: env.label(name, role) for name in _named(result)},
        arithmetic=result.arithmetic,
        path=result.path,
        related=result.related,
        case=result.case,
        auditors=auditors,
        masses=masses,
        rounds=rounds,
        trail=sorted(steps, key=lambda step: step.round),
    )


def finding_id(sha256: str, case: Case) -> str:
    return _hash(sha256, *map(str, case))


def _fusion(masses: Sequence[Mass], fused: bool) -> Fusion:
    if fused and len(masses) > 1:
        return combine(*masses)
    return Fusion(next((mass for mass in masses if mass.committed), VACUOUS), 0.0)


def _said(work: Sequence[tuple[Desk, Opinion]], field: str) -> str | None:
    values = (getattr(opinion, field) or getattr(desk.report, field) for desk, opinion in work)
    return next(filter(None, values), None)


def _opinion(desk: Desk, opinion: Opinion) -> AuditorOpinion:
    return AuditorOpinion(
        role=desk.role,
        verdict=opinion.mass.verdict,
        expected=_amount(opinion.expected),
        masses=_masses(opinion.mass),
        summary=opinion.summary,
        cites=desk.report.cites if desk.report else [],
        account=checked_account(desk),
        model=next((reply.model for reply in desk.results(Reply).values()), None),
        model_failure=desk.model_failure(),
    )


def _masses(mass: Mass) -> Masses:
    violation, consistent = round(mass.violation, 4), round(mass.consistent, 4)
    unknown = max(0.0, round(1 - violation - consistent, 4))
    return Masses(violation=violation, consistent=consistent, unknown=unknown)


def _amount(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def _statement(env: Environment, check: Check) -> Statement | None:
    if check.case.statement:
        return env.statement(check.case.statement)
    return env.statement_of(check.fact) if check.fact else None


def _arc_location(env: Environment, check: Check) -> Location | None:
    own = [arc for arc in check.path if arc.file and "://" not in arc.file]
    return Location(file=own[-1].file, line=own[-1].line) if own else None


def _named(result: CheckResult) -> list[str]:
    sums = result.arithmetic
    facts = [result.fact, *result.related, *(part.fact for part in (sums.parts if sums else ()))]
    names = [name for f in facts if f for pair in f.dimensions.items() for name in pair]
    names += [name for arc in result.path for name in (arc.source, arc.target)]
    return sorted({*names, *(sums.absent if sums else ()), *filter(None, [result.case.axis])})


def _key(env: Environment, case: Case) -> str:
    cik = env.cover_fact("EntityCentralIndexKey")
    company = (cik and cik.text) or env.filing.facts[0].entity
    # Filing software puts a date in the earlier part of a role's URI.
    statement = case.statement and case.statement.rpartition("/")[2].lower()
    return _hash(company.lstrip("0"), *map(str, case._replace(statement=statement)))


def _hash(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
