"""Choosing cases and their gold answers.

Nothing here comes from AuditFlow's rules, or the set would measure them against themselves.
A violation is a finding of the reference, with its values. A consistent case is one on which the
reference is silent; its value is added up here.
"""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.xbrl.amounts import distance, step, weighted_sum
from auditflow.xbrl.values import CALCULATION, Dimensions, Fact, local_name

RULES = ("0015", "0117", "0126")
# Those of rule 0117's axes that face statements commonly have.
_SUMMED = (
    "ProductOrServiceAxis",
    "PropertyPlantAndEquipmentByTypeAxis",
    "RelatedPartyTransactionsByRelatedPartyAxis",
    "StatementBusinessSegmentsAxis",
    "StatementClassOfStockAxis",
)


class ReferenceFinding(BaseModel):
    rule: str
    concept: str | None = None
    period: str | None = None
    dimensions: dict[str, str] | None = None
    reported: Decimal | None = None
    expected: Decimal | None = None


class Reference(BaseModel):
    findings: list[ReferenceFinding]
    rules_without_result: list[str] = []


class Gold(NamedTuple):
    rule: str
    verdict: Literal["violation", "consistent"]
    fact: Fact
    calculated: Decimal
    role: str | None
    parts: tuple[Fact, ...] = ()
    rivals: tuple[Fact, ...] = ()  # break the same rule, fit the same question, and differ

    @property
    def is_near_miss(self) -> bool:
        """Looks wrong: a sum that is off within the tolerance, or an allowed negative."""
        odd = self.fact.amount < 0 if self.rule == "0015" else self.calculated != self.fact.amount
        return odd and self.verdict == "consistent"


class _Sum(NamedTuple):
    role: str
    axis: str | None
    value: Decimal
    parts: tuple[Fact, ...]


def read_reference(path: Path, every_rule: bool = False) -> Reference:
    try:
        document = json.loads(path.read_bytes())
        findings = document["findings"]
        document["findings"] = [f for f in findings if every_rule or f["rule"][7:11] in RULES]
        return Reference.model_validate(document)
    except (ValueError, KeyError, TypeError, ValidationError):
        raise UsageError(f"{path} is not a list of the reference's findings; remove it") from None


def violations(env: Environment, reference: Reference) -> list[Gold]:
    found = [(f.rule[7:11], _fact(env, f), f.expected) for f in reference.findings]
    negative = [fact for rule, fact, _ in found if rule == "0015"]
    cases = []
    for rule, fact, expected in found:
        if expected is None:
            raise UsageError(f"the reference gives no expected value for {fact.concept}")
        sums = list(_sums(env, rule, fact))
        # The reference does not name the statement: it is the one that gives its sum.
        meant = min(sums, key=lambda sum: distance(sum.value, expected), default=None)
        role, parts = (meant.role, meant.parts) if meant else (_role(env, fact), ())
        alike = [f for f in negative if f[1:3] == fact[1:3]] if rule == "0015" else []
        rivals = tuple(other for other in alike if other.value != fact.value)
        cases.append(Gold(rule, "violation", fact, expected, role, parts, rivals))
    return list(dict.fromkeys(cases))


def consistent(env: Environment, reference: Reference) -> Iterator[Gold]:
    flagged = {(f.rule[7:11], local_name(f.concept or ""), f.period) for f in reference.findings}
    cover = env.cover_fact("DocumentPeriodEndDate")
    for fact in env.facts:
        if not (fact.value and _is_the_one_meant(env, fact)) or fact.concept.startswith("dei:"):
            continue
        question = local_name(fact.concept), str(fact.period)
        silent = [
            rule
            for rule in RULES
            if rule not in reference.rules_without_result and (rule, *question) not in flagged
        ]
        if "0015" in silent and fact.concept.startswith("us-gaap:"):
            yield Gold("0015", "consistent", fact, fact.value, None)
        if cover and fact.period.end == cover.period.end and not fact.dimensions:
            current = fact.period.start in (None, cover.period.start)
            for rule in [rule for rule in silent if current and rule != "0015"]:
                yield from _footing(env, rule, fact)


def placed(env: Environment, gold: Gold) -> Gold:
    """With its statement, which is slow to find and so is added only to the chosen cases."""
    return gold._replace(role=gold.role or _role(env, gold.fact))


def _footing(env: Environment, rule: str, total: Fact) -> Iterator[Gold]:
    """A consistent case for a total. A sum that is far off gives none: the reference skipped it."""
    sums = list(_sums(env, rule, total))
    for sum in sums:
        in_table = any(cube.role == sum.role for cube in env.face_cubes)
        checked = local_name(sum.axis) in _SUMMED if sum.axis else not in_table
        slack = (2 if sum.axis else len(sum.parts) + 1) * step(total.decimals)
        agreed = all(other.value == sum.value for other in sums if other.role == sum.role)
        if checked and agreed and sum.value and distance(sum.value, total.amount) <= slack:
            yield Gold(rule, "consistent", total, sum.value, sum.role, sum.parts)
            return


def _is_the_one_meant(env: Environment, fact: Fact) -> bool:
    """A question that names no dimensions means the fact without any, or the only one."""
    alike = [other for other in env.numbers_of(fact.concept) if other.period == fact.period]
    return [fact] == ([other for other in alike if not other.dimensions] or alike)


def _sums(env: Environment, rule: str, total: Fact) -> Iterator[_Sum]:
    if rule == "0126":
        arcs = env.graph.children(CALCULATION, total.concept)
        for role in dict.fromkeys(a.role for a in arcs if env.statement(a.role).is_face):
            lines = [
                (arc.weight, env.aligned(total, arc.target)) for arc in arcs if arc.role == role
            ]
            yield from _added(role, None, [(w, fact) for w, facts in lines for fact in facts])
    elif rule == "0117" and env.is_monetary(total.concept):
        for cube in (cube for cube in env.face_cubes if cube.holds(total)):
            for name, axis in cube.axes.items():
                valued = {
                    member: facts
                    for member in axis.members
                    if total.member(name) is None
                    and (facts := env.aligned(total, None, _with(total, name, member)))
                }
                tops = [valued[m] for m in valued if not axis.ancestors(m) & valued.keys()]
                yield from _added(cube.role, name, [(Decimal(1), f) for fs in tops for f in fs])


def _added(role: str, axis: str | None, terms: Sequence[tuple[Decimal, Fact]]) -> Iterator[_Sum]:
    if terms:
        value = weighted_sum((weight, fact.amount) for weight, fact in terms)
        yield _Sum(role, axis, value, tuple(fact for _, fact in terms))


def _with(fact: Fact, axis: str, member: str) -> Dimensions:
    return tuple(sorted((*fact.dimensions, (axis, member))))


def _role(env: Environment, fact: Fact) -> str | None:
    statement = env.statement_of(fact)
    return statement.role if statement else None


def _fact(env: Environment, finding: ReferenceFinding) -> Fact:
    def key(concept: str, period: object, dimensions: Dimensions) -> tuple[object, ...]:
        members = sorted((local_name(axis), local_name(member)) for axis, member in dimensions)
        return local_name(concept), str(period), members

    wanted = key(finding.concept or "", finding.period, tuple((finding.dimensions or {}).items()))
    for fact in env.filing.facts:
        if fact.value == finding.reported and key(*fact[1:4]) == wanted:
            return fact
    raise UsageError(
        f"the filing has no {finding.concept} of {finding.reported} for {finding.period}, which "
        "the reference reports; give the results of these very filings"
    )
