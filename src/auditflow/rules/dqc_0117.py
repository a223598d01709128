"""DQC 0117: on a face statement, the members of an axis add up to the line's total."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check, Relation, Rule, Term, dqc
from auditflow.rules.wording import gap, quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.cubes import Axis, Cube
from auditflow.xbrl.values import CALCULATION, Fact, local_name

_BY_MEMBER, _BY_SECOND_AXIS = dqc("0117", 9574), dqc("0117", 10093)
AXES = frozenset(
    {
        "FinancialInstrumentAxis",
        "FiniteLivedIntangibleAssetsByMajorClassAxis",
        "InformationByCategoryOfDebtSecurityAxis",
        "LimitedPartnersCapitalAccountByClassAxis",
        "LongtermDebtTypeAxis",
        "PartnerTypeOfPartnersCapitalAccountAxis",
        "ProductOrServiceAxis",
        "PropertyPlantAndEquipmentByTypeAxis",
        "RelatedPartyTransactionsByRelatedPartyAxis",
        "StatementBusinessSegmentsAxis",
        "StatementClassOfStockAxis",
    }
)
_CONTRACT_REVENUE = frozenset(
    f"us-gaap:RevenueFromContractWithCustomer{tax}AssessedTax" for tax in ("Excluding", "Including")
)
_IN_NOTES = "a note breaks the line down on the same axis, and may add members of its own"
_NO_SUBTOTAL = "a member is given only with a further axis, with no subtotal of its own"

_OnMember = dict[tuple[str, str], list[Fact]]  # by axis and member


def sweep(env: Environment) -> Iterator[Check]:
    cover = env.cover_fact("DocumentType")
    for cube in env.face_cubes:
        axes = [axis for name, axis in cube.axes.items() if local_name(name) in AXES]
        lines = sorted(filter(env.is_monetary, cube.primary_items)) if axes else []
        for total in (fact for line in lines for fact in env.numbers_of(line)):
            for check in _checks(env, total, cube, axes):
                if not total.period.days or (cover and cover.period.days == total.period.days):
                    yield check
                elif cover:
                    yield _skip(check, "the period is not as long as the report's")
                else:
                    reason = "the filing has no dei:DocumentType to give its period"
                    yield _skip(check, reason)._replace(outcome="undecided")


def examine(env: Environment, fact: Fact) -> Iterator[Check]:
    for cube in env.cubes:
        yield from _checks(env, fact, cube, cube.axes.values())


def _checks(env: Environment, total: Fact, cube: Cube, axes: Iterable[Axis]) -> Iterator[Check]:
    if len(total.dimensions) > 1:
        return
    facts, on_member = _line(env, total, cube.role)
    if total not in (on_member.get(total.dimensions[0], ()) if total.dimensions else facts):
        return
    for axis in axes:
        member = total.member(axis.name)
        if total.dimensions and member is None:
            continue
        if (member or axis.default) in axis.domains:
            yield from _by_member(env, total, cube, axis, facts, on_member)
        if member:
            yield from _by_second_axis(env, total, cube, axis.name, on_member[axis.name, member])


def _line(env: Environment, like: Fact, role: str) -> tuple[list[Fact], _OnMember]:
    """The statement's facts of this line and period. Found once, since each is a total in turn."""

    def find() -> tuple[list[Fact], _OnMember]:
        cubes = env.cubes_in(role)
        facts = [fact for fact in env.breakdown(like) if any(c.holds(fact) for c in cubes)]
        on_member: _OnMember = {}
        for fact in facts:
            for pair in fact.dimensions:
                on_member.setdefault(pair, []).append(fact)
        return facts, on_member

    return env.remember(("line", role, like.concept, like.period, like.unit, like.entity), find)


def _by_member(
    env: Environment, total: Fact, cube: Cube, axis: Axis, facts: list[Fact], on_member: _OnMember
) -> Iterator[Check]:
    on_axis = _on_axes(facts, axis.name)
    valued = {fact.member(axis.name) for fact in on_axis if not fact.is_nil}
    parts = [
        fact
        for member in axis.members
        if member in valued and not axis.ancestors(member) & valued
        for fact in on_member[axis.name, member]
        if len(fact.dimensions) == 1 and not fact.is_nil
    ]
    if not parts:
        return
    check = _compare(env, _BY_MEMBER, total, parts, cube.role, axis.name)
    everywhere = [f for f in _on_axes(env.breakdown(total), axis.name) if not f.is_nil]
    parentheticals = [c for c in env.cubes if env.statement(c.role).is_parenthetical]
    if any(c.holds(fact) for c in parentheticals for fact in everywhere):
        yield _skip(check, "a parenthetical gives part of the line on the same axis")
    elif _in_notes(env, total, everywhere):
        yield _skip(check, _IN_NOTES)
    elif _lacks_subtotal(facts, axis.name, depth=1):
        yield _skip(check, _NO_SUBTOTAL)
    elif check.outcome == "violation" and _has_other_revenue(env, check, cube):
        yield _skip(check, "the statement has revenue from outside contracts with customers")
    else:
        yield check


def _by_second_axis(
    env: Environment, total: Fact, cube: Cube, axis: str, below: list[Fact]
) -> Iterator[Check]:
    member = total.member(axis)
    pairs = [fact for fact in below if len(fact.dimensions) == 2 and not fact.is_nil]
    others = {name for fact in pairs for name, _ in fact.dimensions} - {axis}
    if not others:
        return
    second = min(others, key=lambda name: (local_name(name) == "LegalEntityAxis", name))
    check = _compare(env, _BY_SECOND_AXIS, total, _on_axes(pairs, axis, second), cube.role, second)
    everywhere = _on_axes(env.breakdown(total), axis, second)
    if local_name(second) == "LegalEntityAxis":
        yield _skip(check, "legal entities need not add up")
    elif _in_notes(
        env, total, [f for f in everywhere if f.member(axis) == member and not f.is_nil]
    ):
        yield _skip(check, _IN_NOTES)
    elif _lacks_subtotal(below, second, depth=2):
        yield _skip(check, _NO_SUBTOTAL)
    else:
        yield check


def _on_axes(facts: Iterable[Fact], *axes: str) -> list[Fact]:
    """The facts with these axes and no other."""
    return [fact for fact in facts if [axis for axis, _ in fact.dimensions] == sorted(axes)]


def _in_notes(env: Environment, total: Fact, facts: list[Fact]) -> bool:
    """A part that exceeds the total is wrong wherever it stands, so it lifts the exception."""
    notes = env.remember("notes", lambda: [c for c in env.cubes if env.statement(c.role).is_note])
    amounts = [fact.amount for fact in facts if any(cube.holds(fact) for cube in notes)]
    return bool(amounts) and max(amounts) <= total.amount


def _lacks_subtotal(facts: list[Fact], axis: str, depth: int) -> bool:
    """As in the reference, one subtotal among the members that are split further is enough."""
    subtotals = {fact.member(axis) for fact in facts if len(fact.dimensions) == depth}
    deeper = {f.member(axis) for f in facts if len(f.dimensions) > depth and not f.is_nil} - {None}
    return bool(deeper) and not deeper & subtotals


def _has_other_revenue(env: Environment, check: Check, cube: Cube) -> bool:
    """FASB's guidance lets the members of contract revenue fall short of it in two layouts."""
    assert check.relation
    if check.case.concept not in _CONTRACT_REVENUE or check.case.axis != "srt:ProductOrServiceAxis":
        return False
    if check.relation.computed > check.relation.total.amount:
        return False
    if "us-gaap:NoninterestIncome" in cube.primary_items:
        return True
    below = set(env.graph.descendants(CALCULATION, "us-gaap:Revenues", cube.role))
    mixed = len(below) > 1 and bool(below & _CONTRACT_REVENUE)
    return mixed and "us-gaap:Revenues" in cube.primary_items


def _compare(
    env: Environment, assertion: Assertion, total: Fact, parts: list[Fact], role: str, axis: str
) -> Check:
    decimals = min(5, total.decimals, *(part.decimals for part in parts))
    terms = tuple(Term(Decimal(1), part) for part in parts)
    relation = Relation("dimension", total, "=", terms, decimals, slack=2)
    if relation.holds:
        return assertion.check("consistent", total, statement=role, axis=axis, relation=relation)
    message = (
        f"{reported(env, total, role)}, which is {gap(relation)} than the sum of its members on "
        f"{quoted(env, axis)}, {grouped(relation.computed)}. Check each member's value, and that "
        "none is missing or counted inside another."
    )
    return assertion.check(
        "violation", total, message, statement=role, axis=axis, relation=relation
    )


def _skip(check: Check, reason: str) -> Check:
    return Check(check.case, "skipped", reason, check.fact)


RULE = Rule(
    number="0117",
    title="Dimensional cross check",
    description=(
        "In the table of a face statement, a monetary line that is broken down on an axis such "
        "as products, segments or classes of stock must equal the sum of its members, to within "
        "two units of the coarsest precision. The same holds for a member that is broken down on "
        "a second axis. Lines that a note or a parenthetical also breaks down are skipped."
    ),
    sweep=sweep,
    examine=examine,
    idle="no face statement breaks a line down on one of the rule's axes",
    relies_on=("statements", "face tables", "period"),
)
