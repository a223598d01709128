from collections.abc import Iterable

from auditflow.environment import Environment
from auditflow.environment.members import ADDITIVE_AXES
from auditflow.environment.relation import Relation, added, coarsest, sum_of
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import CONTRACT_REVENUE
from auditflow.rules.kit import Condition, Conditions, compare
from auditflow.xbrl.cubes import Axis, Cube
from auditflow.xbrl.values import CALCULATION, Fact, local_name

RULE = dqc_rule(
    "0117",
    "Dimensional cross check",
    kind="sum",
    idle="no face statement breaks a line down on one of the rule's axes",
    relies_on=("statements", "face tables", "period"),
)

_IN_NOTES = "a note breaks the line down on the same axis, and may add members of its own"
_NO_SUBTOTAL = "a member is given only with a further axis, with no subtotal of its own"

_OnMember = dict[tuple[str, str], list[Fact]]  # by axis and member


@RULE.assertion()
def members_add_up(env: Environment) -> Conditions:
    """In the table of a face statement, a monetary line that is broken down on an axis such as
    products, segments or classes of stock must equal the sum of its members, to within two units of
    the coarsest precision. The same holds for a member that is broken down on a second axis. Lines
    that a note or a parenthetical also breaks down are skipped."""
    cover = env.cover_fact("DocumentType")
    for cube in env.face_cubes:
        axes = [axis for name, axis in cube.axes.items() if local_name(name) in ADDITIVE_AXES]
        lines = sorted(filter(env.is_monetary, cube.primary_items)) if axes else []
        for total in (fact for line in lines for fact in env.numbers_of(line)):
            for condition in _sums(env, total, cube, axes):
                if total.period.days and not cover:
                    reason = "the filing has no dei:DocumentType to give its period"
                    condition.set_aside(reason, "undecided")
                elif cover and total.period.days not in (0, cover.period.days):
                    condition.set_aside("the period is not as long as the report's")
                yield condition


@RULE.on_request()
def any_total(env: Environment, fact: Fact) -> Conditions:
    for cube in env.cubes:
        yield from _sums(env, fact, cube, cube.axes.values())


def _sums(env: Environment, total: Fact, cube: Cube, axes: Iterable[Axis]) -> Conditions:
    if len(total.dimensions) > 1:
        return
    facts, on_member = _breakdown(env, total, cube.role)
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


def _breakdown(env: Environment, like: Fact, role: str) -> tuple[list[Fact], _OnMember]:
    """The statement's facts of this concept and period. Cached: each is tried as the total."""

    def find() -> tuple[list[Fact], _OnMember]:
        facts = env.in_tables(role, env.breakdown(like))
        on_member: _OnMember = {}
        for fact in facts:
            for pair in fact.dimensions:
                on_member.setdefault(pair, []).append(fact)
        return facts, on_member

    return env.remember(("line", role, like.concept, like.period, like.unit, like.entity), find)


def _by_member(
    env: Environment, total: Fact, cube: Cube, axis: Axis, facts: list[Fact], on_member: _OnMember
) -> Conditions:
    reported = {fact.member(axis.name) for fact in _on_axes(facts, axis.name)}
    parts = [
        fact
        for member in axis.members
        if member in reported and not axis.ancestors(member) & reported
        for fact in _on_axes(on_member[axis.name, member], axis.name)
    ]
    if not parts:
        return
    everywhere = _on_axes(env.breakdown(total), axis.name)
    parentheticals = [c for c in env.cubes if env.statement(c.role).is_parenthetical]
    is_in_parenthetical = any(c.holds(fact) for c in parentheticals for fact in everywhere)
    yield (
        _sum(total, parts, cube.role, axis.name)
        .numbered(9574)
        .unless(is_in_parenthetical, "a parenthetical gives part of the line on the same axis")
        .unless(_is_in_notes(env, total, everywhere), _IN_NOTES)
        .unless(_lacks_subtotal(facts, axis.name, depth=1), _NO_SUBTOTAL)
        .excused_if(
            axis.name == "srt:ProductOrServiceAxis" and _has_other_revenue(env, total, parts, cube),
            "the statement has revenue from outside contracts with customers",
        )
    )


def _by_second_axis(
    env: Environment, total: Fact, cube: Cube, axis: str, facts: list[Fact]
) -> Conditions:
    pairs = [fact for fact in facts if len(fact.dimensions) == 2 and not fact.is_nil]
    if not (others := {name for fact in pairs for name in fact.axes} - {axis}):
        return
    second = min(others, key=lambda name: (local_name(name) == "LegalEntityAxis", name))
    everywhere = _on_axes(env.breakdown(total), axis, second)
    everywhere = [fact for fact in everywhere if fact.member(axis) == total.member(axis)]
    yield (
        _sum(total, _on_axes(pairs, axis, second), cube.role, second)
        .numbered(10093)
        .unless(local_name(second) == "LegalEntityAxis", "legal entities need not add up")
        .unless(_is_in_notes(env, total, everywhere), _IN_NOTES)
        .unless(_lacks_subtotal(facts, second, depth=2), _NO_SUBTOTAL)
    )


def _sum(total: Fact, parts: list[Fact], role: str, axis: str) -> Condition:
    return compare(
        Relation("dimension", total, "=", added(parts), min(5, coarsest(total, *parts)), slack=2),
        "{reported}, which is {gap} than the sum of its members on {axis:label}, {computed}. Check "
        "each member's value, and that none is missing or counted inside another.",
        axis=axis,
    ).at(role, axis)


def _on_axes(facts: Iterable[Fact], *axes: str) -> list[Fact]:
    """The numbers with these axes and no other."""
    return [fact for fact in facts if fact.axes == tuple(sorted(axes)) and not fact.is_nil]


def _is_in_notes(env: Environment, total: Fact, facts: list[Fact]) -> bool:
    """A part that exceeds the total is wrong wherever it stands, so it lifts the exception."""
    amounts = [fact.amount for fact in facts if any(cube.holds(fact) for cube in env.note_cubes)]
    return bool(amounts) and max(amounts) <= total.amount


def _lacks_subtotal(facts: list[Fact], axis: str, depth: int) -> bool:
    """As in the reference, one subtotal among the members that are split further is enough."""
    subtotals = {fact.member(axis) for fact in facts if len(fact.dimensions) == depth}
    deeper = {f.member(axis) for f in facts if len(f.dimensions) > depth and not f.is_nil} - {None}
    return bool(deeper) and not deeper & subtotals


def _has_other_revenue(env: Environment, total: Fact, parts: list[Fact], cube: Cube) -> bool:
    """FASB's guidance lets the members of contract revenue fall short of it in two layouts."""
    if total.concept not in CONTRACT_REVENUE or sum_of(added(parts)) > total.amount:
        return False
    if "us-gaap:NoninterestIncome" in cube.primary_items:
        return True
    lines = set(env.graph.descendants(CALCULATION, "us-gaap:Revenues", cube.role))
    is_mixed = len(lines) > 1 and bool(lines & CONTRACT_REVENUE)
    return is_mixed and "us-gaap:Revenues" in cube.primary_items
