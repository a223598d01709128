"""Repairs of a member that is no part of a total, but a subtotal or the total itself."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

from auditflow.causes.members import Breakdown, breakdowns
from auditflow.causes.repairs import Clue, FactChange, Fix, copies
from auditflow.environment import Environment
from auditflow.environment.duplicates import agree, aspects
from auditflow.environment.footing import foots
from auditflow.environment.relation import Relation, added
from auditflow.rules.model import Case
from auditflow.rules.tieout.sums import is_telling
from auditflow.xbrl.values import Fact, without_axes

_RARITY = 2.5
_MAX_MEMBERS = 12  # among which subtotals are sought
_MAX_COLUMNS = 40
_TOTAL = re.compile("total|consolidated|combined|aggregate", re.I)

_Column: TypeAlias = dict[str | None, Fact]  # one line and period by member; None is the whole


def subtotal_fixes(env: Environment, case: Case, failed: Relation) -> Iterator[Fix]:
    for breakdown in breakdowns(env, case, failed):
        terms = {m: term for term in failed.terms if (m := breakdown.member_of(term.fact))}
        for member, term in terms.items() if len(terms) <= _MAX_MEMBERS else ():
            if term.fact.amount:
                columns = _columns(env, breakdown.axis.name, member)
                here: _Column = {name: each.fact for name, each in terms.items()}
                yield from _as_total(env, breakdown, member, term.fact, columns) or _as_subtotal(
                    env, breakdown, member, here, columns
                )


def _columns(env: Environment, axis: str, member: str) -> list[_Column]:
    """Wherever the member has an amount: a subtotal is one on every line."""

    def column(fact: Fact) -> _Column:
        rest = without_axes(fact.dimensions, axis)
        beside = (f for f in env.breakdown(fact) if without_axes(f.dimensions, axis) == rest)
        return {f.member(axis): f for f in beside if f.value is not None} | {member: fact}

    def find() -> list[_Column]:
        facts = (f for f in env.facts_on(axis) if f.value and f.member(axis) == member)
        return [column(fact) for fact in facts if env.is_monetary(fact.concept)]

    return env.remember(("columns with", axis, member), find)


def _as_total(
    env: Environment, breakdown: Breakdown, member: str, fact: Fact, columns: list[_Column]
) -> list[Fix]:
    """The totals are tagged with a member, and so repeat the amounts that have none."""
    compared = [column for column in columns if None in column]
    same = [column for column in compared if agree(column[member], column[None])]
    own = next((column for column in same if column[member] == fact), None)
    if own is None or not any(f.amount for name, f in own.items() if name not in (member, None)):
        return []
    if len(same) == len(compared) and len({column[member].value for column in same}) > 1:
        moved, is_sure = columns, True
    elif _is_total_of_others(own, member):  # elsewhere it is a member like any other
        moved, is_sure = [c for c in same if _is_total_of_others(c, member)], False
    else:
        return []
    changes = tuple(
        FactChange(tag, tag._replace(dimensions=without_axes(tag.dimensions, breakdown.axis.name)))
        for column in sorted(moved, key=lambda column: column is not own)
        for tag in copies(env, column[member])
    )
    text = f"The member has the same amount as the total in {len(same)} of {len(compared)} places."
    clues = (Clue(_RARITY + min(len(same), 4), text),)
    return [Fix("subtotal", member, _RARITY, changes, clues=clues, needs_judgement=not is_sure)]


def _is_total_of_others(column: _Column, member: str) -> bool:
    others = tuple(name for name in column if name and name != member)
    return len(others) > 1 and _adds_up(column, member, others)


def _as_subtotal(
    env: Environment, breakdown: Breakdown, member: str, here: _Column, columns: list[_Column]
) -> list[Fix]:
    """The member is listed beside those that it adds up, in this column and most others."""
    above = breakdown.axis.parents
    siblings = [m for m in breakdown.axis.members if m != member and above[m] == above[member]]
    columns = [column for column in columns[:_MAX_COLUMNS] if column.keys() & set(siblings)]
    sets = {parts: None for c in (here, *columns[:6]) for parts in _parts(c, member, siblings)}
    fits = Counter(
        {
            parts: len({aspects(c[member]) for c in columns if _adds_up(c, member, parts)})
            for parts in sets
            if _adds_up(here, member, parts)
        }
    )
    for parts, count in fits.most_common(1):
        amounts = {c[member].value for c in columns if _adds_up(c, member, parts)}
        given = added(here[part] for part in parts if part in here)
        is_no_chance = len(amounts) > 1 or is_telling(here[member], given, 100)
        if (
            is_no_chance
            and 2 * count > len(columns)
            and (parts[1:] or _is_wider(env, member, *parts))
        ):
            old = tuple(arc for part in parts for arc in breakdown.arcs_to(env, part))
            new = tuple(arc._replace(source=member) for arc in old)
            text = f"It is the sum of those members in {count} of {len(columns)} places."
            clues = (Clue(_RARITY + min(count, 4), text),)
            return [Fix("double_count", member, _RARITY, removed=old, added=new, clues=clues)]
    return []


def _parts(column: _Column, member: str, siblings: list[str]) -> Iterator[tuple[str, ...]]:
    """The smallest set of members that adds up to this one. Among many, only for the largest."""
    given = [m for m in siblings if m in column and column[m].amount][:_MAX_MEMBERS]
    subsets = (s for size in range(1, len(given) + 1) for s in combinations(given, size))
    is_largest = sum(abs(column[m].amount) > abs(column[member].amount) for m in given) < 2
    for parts in subsets if is_largest or len(given) < 7 else ():
        if _adds_up(column, member, parts):
            yield parts
            return


def _adds_up(column: _Column, member: str, parts: tuple[str, ...]) -> bool:
    terms = added(column[part] for part in parts if part in column)
    return bool(terms) and foots(Relation("dimension", column[member], "=", terms))


def _is_wider(env: Environment, member: str, part: str) -> bool:
    """Of two members that are always equal, which one includes the other."""

    def width(name: str) -> tuple[bool, bool]:
        return bool(_TOTAL.search(env.label(name))), env.is_standard(name)

    return width(member) > width(part)
