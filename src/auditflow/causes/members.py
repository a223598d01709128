"""Repairs of a table: members that it does not list."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.causes.repairs import Clue, Fix, closes
from auditflow.environment import Environment
from auditflow.environment.relation import Relation, Term
from auditflow.rules.model import Case
from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.cubes import Axis
from auditflow.xbrl.values import (
    CALCULATION,
    DOMAIN_MEMBER,
    PRESENTATION,
    Arc,
    Fact,
    with_member,
    without_axes,
)

_RARITY = 2.5


class Breakdown(NamedTuple):
    """A line that enters a sum as its members on one axis."""

    line: Fact  # made up: the line's concept in the total's context
    weight: Decimal
    axis: Axis
    role: str

    def on(self, member: str) -> Fact:
        others = without_axes(self.line.dimensions, self.axis.name)
        return self.line._replace(dimensions=with_member(others, self.axis.name, member))

    def member_of(self, fact: Fact) -> str | None:
        member = fact.member(self.axis.name) if fact.concept == self.line.concept else None
        return member if member and fact.dimensions == self.on(member).dimensions else None

    def arcs_to(self, env: Environment, member: str) -> list[Arc]:
        """The arcs that put a member on the axis. A table may borrow them from another role."""
        arcs = env.graph.parents(DOMAIN_MEMBER, member)
        arcs = [arc for arc in arcs if arc.source in self.axis.parents.get(member, ())]
        return [arc for arc in arcs if arc.role == self.role] or arcs[:1]


def breakdowns(env: Environment, case: Case, failed: Relation) -> Iterator[Breakdown]:
    role, total = case.statement or "", failed.total
    axes = {name: axis for cube in env.cubes_in(role) for name, axis in cube.axes.items()}
    if failed.basis == "dimension" and case.axis in axes:
        yield Breakdown(total, ONE, axes[case.axis], role)
    elif failed.basis == "calculation":
        whole = {fact.concept for _, fact in failed.terms if fact.dimensions == total.dimensions}
        for arc in env.graph.children(CALCULATION, total.concept, role):
            facts = () if arc.target in whole else env.numbers_of(arc.target)
            for name, axis in axes.items():
                if not total.member(name) and any(fact.member(name) for fact in facts):
                    yield Breakdown(total._replace(concept=arc.target), arc.weight, axis, role)


def member_fixes(env: Environment, case: Case, failed: Relation) -> Iterator[Fix]:
    for breakdown in breakdowns(env, case, failed):
        yield from _missing(env, breakdown, failed)


def _missing(env: Environment, breakdown: Breakdown, failed: Relation) -> Iterator[Fix]:
    """Members that have a value for the line, but that the statement's table does not list."""
    axis = breakdown.axis
    unlisted = {
        member: Term(breakdown.weight, fact)
        for fact in env.breakdown(breakdown.line)
        if fact.value and (member := breakdown.member_of(fact)) and member not in axis.parents
    }
    listed = (arc for member in axis.members for arc in breakdown.arcs_to(env, member))
    role = next((arc.role for arc in listed), breakdown.role)
    for members in dict.fromkeys([*((member,) for member in unlisted), tuple(unlisted)]):
        if members and axis.domains and closes(failed, more=[unlisted[m] for m in members]):
            arcs = tuple(Arc(DOMAIN_MEMBER, role, axis.domains[0], member) for member in members)
            shown = env.graph.parents(PRESENTATION, members[0], breakdown.role)
            clues = (Clue(2.0, "The statement shows the member."),) if shown else ()
            yield Fix("missing_member", members[0], _RARITY, added=arcs, clues=clues)
