import re
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.members import on_members
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import SEGMENTS
from auditflow.rules.kit import Conditions, compare, require
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import CALCULATION, DOMAIN_MEMBER, INF, Fact, local_name, without_axes

RULE = dqc_rule(
    "0150",
    "Segment reporting",
    kind="sum",
    severities={9878: "warning", 10076: "warning"},  # these ask for members
    idle="no segment note breaks an amount down by segment",
    relies_on=("roles", "tables"),
    by_any_fact=True,
)

_ITEMS = "srt:ConsolidationItemsAxis"
_OPERATING = "us-gaap:OperatingSegmentsMember"


def _tables(env: Environment) -> list[Cube]:
    return [cube for cube in env.note_cubes if "segment" in env.statement(cube.role).name]


def _lines(env: Environment) -> list[tuple[Cube, str]]:
    return [
        (c, line) for c in _tables(env) for line in sorted(filter(env.is_monetary, c.primary_items))
    ]


@RULE.assertion()
def members_within_total(env: Environment) -> Conditions:
    """In the segment note, the consolidation items (9876) and the segments (9877) must not add up
    to more than a positive consolidated total, by more than two units of precision. The first
    covers the concepts of rule 0015, and the second all but income and changes in balances. A
    finding is reported on the first member."""
    for cube, line in _lines(env):
        is_net = re.search("incomeloss|increasedecrease", local_name(line).lower())
        for total in env.numbers_of(line, dimensions=()):
            for axis in (_ITEMS,) if is_net else (_ITEMS, SEGMENTS):
                if axis in cube.axes and total.amount > 0:
                    yield from _bound(env, total, cube, axis)


def _bound(env: Environment, total: Fact, cube: Cube, axis: str) -> Conditions:
    parts = env.in_tables(cube.role, on_members(total, env.breakdown(total), cube.axes[axis]))
    if not parts or (
        axis == _ITEMS and not (parts[1:] and total.concept in env.taxonomy.non_negative)
    ):
        return
    decimals = coarsest(total, *parts)
    if axis == SEGMENTS and total.decimals == INF and len(parts) > 1:
        decimals = min(0, decimals)
    condition = compare(
        Relation("dimension", total, ">=", added(parts), decimals, slack=2),
        "{reported} in total, which is {gap} than the sum of its members on {axis:label}, "
        "{computed}. Check each member's value, that eliminations are negative, and that a "
        "subtotal is the parent of its members.",
        axis=axis,
    )
    yield (
        condition.numbered(9876 if axis == _ITEMS else 9877)
        .at(cube.role, axis)
        .reported_on(parts[0])
    )


@RULE.assertion(9878)
def segments_marked_as_operating(env: Environment) -> Conditions:
    """Beside reconciling items, segments' amounts must carry the operating segments member
    (9878)."""
    for cube, line in _lines(env):
        if not cube.axes.keys() >= {_ITEMS, SEGMENTS}:
            continue
        children = [arc.target for arc in env.graph.children(CALCULATION, line) if arc.weight == 1]
        for facts in grouped_by(env.in_tables(cube.role, env.numbers_of(line)), _column).values():
            segments = [fact for fact in facts if fact.member(SEGMENTS)]
            items = [
                f for f in facts if f not in segments and f.member(_ITEMS) not in (None, _OPERATING)
            ]
            if items and segments:
                bare = [fact for fact in segments if not fact.member(_ITEMS)]
                parts = (fact for child in children for fact in env.breakdown(items[0], child))
                marked = (fact for fact in (*segments, *parts) if _is_marked(fact))
                condition = require(
                    not bare or _column(items[0]) in map(_column, marked),
                    items[0],
                    "{reported} for the reconciling item {item:label}, so the segments' amounts "
                    "are before eliminations, but they are tagged as parts of the consolidated "
                    f"total. Add {_OPERATING}, on {_ITEMS}, to each segment's amount.",
                    item=items[0].member(_ITEMS),
                )
                yield condition.at(cube.role).citing(related=bare)


def _column(fact: Fact) -> tuple[object, ...]:
    return fact.period, without_axes(fact.dimensions, _ITEMS, SEGMENTS), fact.unit, fact.entity


def _is_marked(fact: Fact) -> bool:
    return fact.value is not None and SEGMENTS in fact.axes and fact.member(_ITEMS) == _OPERATING


@RULE.assertion(10076)
def a_member_for_each_segment(env: Environment) -> Conditions:
    """There must be a member for each reportable segment (10076)."""
    counts = env.numbers_of("us-gaap:NumberOfReportableSegments", dimensions=())
    walks = (env.graph.walk(DOMAIN_MEMBER, "us-gaap:SegmentDomain", c.role) for c in _tables(env))
    arcs = [arc for walk in walks for arc in walk] if counts else []
    parents = {arc.source for arc in arcs}
    if leaves := {arc.target: arc for arc in arcs if arc.target not in parents}:
        fewest = min(counts, key=lambda fact: fact.amount)
        yield compare(
            Relation("identity", fewest, "<=", constant=Decimal(len(leaves))),
            "{reported}, but the segment axis has members for only {computed}. Give each "
            "reportable segment a member, or correct the number.",
        ).citing(leaves.values())
