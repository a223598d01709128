"""The figures that a question is about."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from auditflow.agents.questions.names import Name
from auditflow.agents.questions.reading import Reading
from auditflow.agents.questions.unchecked import listed
from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.results.from_presentation import numbers_placed
from auditflow.rules.wording import named
from auditflow.xbrl.values import PRESENTATION, Fact, local_name


class Subject(NamedTuple):
    concepts: tuple[str, ...]
    facts: list[Fact]  # in every period, and with any further members
    notes: list[str]  # which lines were taken, where the words fit several
    gaps: list[str]  # names with no figure


def subject_of(env: Environment, reading: Reading) -> Subject:
    facts = [fact for fact in _shown(env, reading) if has_members(reading, fact)]
    if not reading.lines:
        return Subject((), facts, [], [])
    by_concept = grouped_by(facts, lambda fact: fact.concept)
    concepts: list[str] = []
    notes, gaps = [], []
    for name in reading.lines:
        having = [concept for concept in name.candidates if concept in by_concept]
        taken = _taken(env, reading, name, having, by_concept)
        concepts += taken or name.candidates[:1]
        if not taken:
            gaps.append(f"{named(env, name.candidates[0])} has no figure in what you name.")
        elif others := [named(env, concept) for concept in having if concept not in taken]:
            took = listed([named(env, concept) for concept in taken])
            notes.append(f'"{name.words}" is taken as {took}, not {listed(others)}.')
        elif taken[1:] or name.is_loose:
            notes.append(f'"{name.words}" fits {listed([named(env, c) for c in taken])}.')
    concepts = list(dict.fromkeys(concepts))
    own = [fact for concept in concepts for fact in by_concept.get(concept, ())]
    return Subject(tuple(concepts), own, notes, gaps)


def in_time(env: Environment, reading: Reading, facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if reading.when.includes(env, fact.period)]


def figures_meant(env: Environment, reading: Reading, subject: Subject) -> list[Fact]:
    """A line means its totals, and not every breakdown of them."""
    facts = in_time(env, reading, subject.facts)
    return latest_first(least_divided(facts) if reading.lines or reading.members else facts)


def least_divided(facts: Sequence[Fact]) -> list[Fact]:
    """Of each line and period, the figures with the fewest members."""
    found = []
    for line in grouped_by(facts, lambda fact: fact.concept).values():
        if totals := [fact for fact in line if not fact.dimensions]:
            found += totals
            continue
        for own in grouped_by(line, lambda fact: fact.period).values():
            fewest = min(map(_depth, own))
            found += [fact for fact in own if _depth(fact) == fewest]
    return found


def latest_first(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(
        facts, key=lambda f: (-f.period.end.toordinal() if f.period.end else 0, f.period.days)
    )


def printed_in(env: Environment, roles: Iterable[str]) -> list[Fact]:
    placed = (fact for role in roles for fact in numbers_placed(env, role)[0])
    return list(dict.fromkeys(placed))


def _depth(fact: Fact) -> int:
    """That a segment is an operating one does not divide it further."""
    return sum(local_name(member) != "OperatingSegmentsMember" for _, member in fact.dimensions)


def _shown(env: Environment, reading: Reading) -> list[Fact]:
    if reading.statements:
        return printed_in(env, reading.statements)
    return [fact for fact in env.facts if fact.value is not None]


def has_members(reading: Reading, fact: Fact) -> bool:
    if reading.members:
        members = {member for _, member in fact.dimensions}
        return any(not members.isdisjoint(name.candidates) for name in reading.members)
    axes = [local_name(axis) for axis in fact.axes]
    return not reading.axes or any(part in axis for part in reading.axes for axis in axes)


def _taken(
    env: Environment, reading: Reading, name: Name, having: list[str], facts: dict[str, list[Fact]]
) -> list[str]:
    """The lines that the statements print come before those of the notes."""
    if "roll_forward" in reading.topics:
        closing = closing_lines(env)
        return [concept for concept in having if concept in closing] or having
    printed = env.remember(
        "printed on statements", lambda: set(printed_in(env, (s.role for s in env.main_statements)))
    )
    having = [concept for concept in having if not printed.isdisjoint(facts[concept])] or having
    return having[:1] if name.is_ranked else having


def closing_lines(env: Environment) -> dict[str, set[str]]:
    """Those that some table shows as a closing balance, each with the roles that do."""
    lines: dict[str, set[str]] = {}
    for arc in (a for s in env.statements for a in env.graph.network(PRESENTATION, s.role)):
        if "periodend" in (arc.preferred_label or "").lower():
            lines.setdefault(arc.target, set()).add(arc.role)
    return lines
