"""DQC 0150: the segment note's members do not add up to more than the consolidated total."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import (
    SEGMENTS,
    added,
    by_any_fact,
    coarsest,
    in_tables,
    judged,
    on_members,
    undimensioned,
    without,
)
from auditflow.rules.model import Check, Relation, Rule, dqc
from auditflow.rules.wording import gap, quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.cubes import Axis, Cube
from auditflow.xbrl.values import CALCULATION, DOMAIN_MEMBER, INF, Fact, local_name

_ITEMS = "srt:ConsolidationItemsAxis"
_OPERATING = "us-gaap:OperatingSegmentsMember"
_NO_ITEM = (None, _OPERATING)
_SUMS = {_ITEMS: dqc("0150", 9876), SEGMENTS: dqc("0150", 9877)}
_MARKED, _COUNT = dqc("0150", 9878), dqc("0150", 10076)
_EITHER_SIGN = re.compile("incomeloss|increasedecrease", re.IGNORECASE)


def sweep(env: Environment) -> Iterator[Check]:
    notes = {note.role for note in env.statements if note.is_note and "segment" in note.name}
    cubes = [cube for cube in env.cubes if cube.role in notes]
    for cube in cubes:
        axes = [cube.axes[name] for name in _SUMS if name in cube.axes]
        for line in sorted(filter(env.is_monetary, cube.primary_items)) if axes else ():
            if not _EITHER_SIGN.search(local_name(line)):
                for total in undimensioned(env, line):
                    yield from (c for axis in axes for c in _sum(env, total, axis, cube.role))
            if len(axes) == 2:
                yield from _marked_as_operating(env, line, cube.role)
    yield from _count(env, cubes)


def _sum(env: Environment, total: Fact, axis: Axis, role: str) -> Iterator[Check]:
    parts = in_tables(env, role, on_members(total, env.breakdown(total), axis))
    if not parts or total.amount <= 0:
        return
    if axis.name == _ITEMS and (len(parts) < 2 or total.concept not in env.taxonomy.non_negative):
        return
    decimals = coarsest(total, *parts)
    if axis.name == SEGMENTS and total.decimals == INF and len(parts) > 1:
        decimals = min(0, decimals)
    relation = Relation("dimension", total, ">=", added(parts), decimals, slack=2)
    message = partial(_excess, env, relation, axis.name, role)
    # The DQC reports it on one of the members, in no defined order.
    assertion = _SUMS[axis.name]
    yield judged(assertion, relation, message, subject=parts[0], statement=role, axis=axis.name)


def _excess(env: Environment, relation: Relation, axis: str, role: str) -> str:
    return (
        f"{reported(env, relation.total, role)} in total, which is {gap(relation)} than the sum of "
        f"its members on {quoted(env, axis)}, {grouped(relation.computed)}. Check each member's "
        "value, that eliminations are negative, and that a subtotal is the parent of its members."
    )


def _marked_as_operating(env: Environment, line: str, role: str) -> Iterator[Check]:
    """Beside reconciling items, a segment's amounts must say that they are before them."""
    columns: dict[Fact, list[Fact]] = {}
    for fact in in_tables(env, role, env.numbers_of(line)):
        rest = without(fact.dimensions, _ITEMS, SEGMENTS)
        key = Fact(0, line, fact.period, rest, fact.unit, fact.entity)
        columns.setdefault(key, []).append(fact)
    children = [arc.target for arc in env.graph.children(CALCULATION, line) if arc.weight == 1]
    for column, facts in columns.items():
        items = [f for f in facts if not f.member(SEGMENTS) and f.member(_ITEMS) not in _NO_ITEM]
        segments = [fact for fact in facts if fact.member(SEGMENTS)]
        if not (items and segments):
            continue
        bare = [fact for fact in segments if not fact.member(_ITEMS)]
        below = (fact for child in children for fact in env.breakdown(column, child))
        if not bare or any(_is_marked(fact, column) for fact in (*segments, *below)):
            yield _MARKED.check("consistent", items[0], statement=role)
            continue
        message = (
            f"{reported(env, items[0], role)} for a reconciling item, so the segments' amounts are "
            "before eliminations, but they are tagged as parts of the consolidated total. Add the "
            "operating segments member of the consolidation items axis to each segment's amount."
        )
        yield _MARKED.check("violation", items[0], message, statement=role, related=bare)


def _is_marked(fact: Fact, column: Fact) -> bool:
    return (
        fact.value is not None
        and fact.member(SEGMENTS) is not None
        and fact.member(_ITEMS) == _OPERATING
        and without(fact.dimensions, _ITEMS, SEGMENTS) == column.dimensions
    )


def _count(env: Environment, cubes: list[Cube]) -> Iterator[Check]:
    counts = undimensioned(env, "us-gaap:NumberOfReportableSegments")
    walks = (env.graph.walk(DOMAIN_MEMBER, "us-gaap:SegmentDomain", c.role) for c in cubes)
    arcs = [arc for walk in walks for arc in walk] if counts else []
    parents = {arc.source for arc in arcs}
    leaves = {arc.target: arc for arc in arcs if arc.target not in parents}
    if leaves:
        fewest = min(counts, key=lambda fact: fact.amount)
        relation = Relation("identity", fewest, "<=", constant=Decimal(len(leaves)))
        check = judged(
            _COUNT,
            relation,
            lambda: (
                f"{reported(env, fewest)}, but the segment axis has members for only "
                f"{len(leaves)}. Give each reportable segment a member, or correct the number."
            ),
        )
        yield check._replace(path=tuple(leaves.values()))


RULE = Rule(
    number="0150",
    title="Segment reporting",
    description=(
        "In the segment note, the consolidation items (9876) and the segments (9877) must not add "
        "up to more than a positive consolidated total, by more than two units of precision; "
        "income and changes in balances are left out, and a finding is reported on the first "
        "member. Beside reconciling items, segments' amounts must carry the operating segments "
        "member (9878). There must be a member for each reportable segment (10076)."
    ),
    sweep=sweep,
    examine=by_any_fact(sweep),
    idle="no segment note breaks an amount down by segment",
    relies_on=("roles", "tables"),
)
