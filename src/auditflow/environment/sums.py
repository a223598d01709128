"""Every sum that a filing declares, in any period, note or column, whether a rule checks it or not.

A sum that foots is evidence that the facts in it are right.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from auditflow.environment.duplicates import aspects
from auditflow.environment.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.footing import coefficients, counted_once
from auditflow.environment.members import member_sum
from auditflow.environment.relation import Relation, Term
from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.cubes import Axis
from auditflow.xbrl.values import CALCULATION, Arc, Dimensions, Fact, without_axes


class Sum(NamedTuple):
    """A relation, with the statement or note that declares it and the axis that it adds over."""

    relation: Relation
    role: str | None
    axis: str | None = None

    @property
    def key(self) -> Hashable:
        """Identifies the sum, whatever its values and parts."""
        return aspects(self.relation.total), self.role, self.axis


def sums_around(env: Environment, fact: Fact) -> list[Sum]:
    """The sums that hold a fact of this concept and period, or would if there were one."""
    parents = (arc.source for arc in env.graph.parents(CALCULATION, fact.concept))
    totals = dict.fromkeys([fact.concept, *parents])
    found = [total for concept in totals for total in _calculations(env, fact, concept)]
    return found + _breakdowns(env, fact)


def sums_involving(env: Environment, fact: Fact) -> list[Sum]:
    def index() -> dict[int, list[Sum]]:
        by_fact: dict[int, list[Sum]] = {}
        for found in sums_around(env, fact):
            for held in _counted(env, found).get(fact.concept, ()):
                by_fact.setdefault(held.id, []).append(found)
        return by_fact

    sums = env.remember(
        ("sums involving", fact.concept, fact.period, fact.unit, fact.entity), index
    )
    return sums.get(fact.id, [])


def _counted(env: Environment, found: Sum) -> dict[str, list[Fact]]:
    """The facts that do not cancel out, by concept. `found` lives as long as the environment."""
    return env.remember(
        ("counted", id(found)),
        lambda: grouped_by(coefficients(found.relation), lambda fact: fact.concept),
    )


def _calculations(env: Environment, like: Fact, concept: str) -> list[Sum]:
    def find() -> Iterator[Sum]:
        arcs = env.graph.children(CALCULATION, concept)
        for total in env.breakdown(like, concept) if arcs else ():
            by_role: dict[str, list[Term]] = {}
            for arc in arcs if total.value is not None else ():
                for part in env.aligned(total, arc.target) or _by_member(env, total, arc):
                    by_role.setdefault(arc.role, []).append(Term(arc.weight, part))
            for role, terms in by_role.items():
                yield Sum(counted_once(Relation("calculation", total, "=", tuple(terms))), role)

    key = ("calculations", concept, like.period, like.unit, like.entity)
    return env.remember(key, lambda: list(find()))


def _by_member(env: Environment, total: Fact, arc: Arc) -> list[Fact]:
    """A face statement may give a line by member only, as with related and other parties."""
    if env.breakdown(total, arc.target) and any(cube.role == arc.role for cube in env.face_cubes):
        return member_sum(env, total, arc.target, arc.role)
    return []


def _breakdowns(env: Environment, like: Fact) -> list[Sum]:
    def find() -> Iterator[Sum]:
        columns: dict[tuple[str, Dimensions], dict[str, list[Fact]]] = {}
        for fact in env.breakdown(like):
            for axis, member in fact.dimensions if fact.value is not None else ():
                rest = without_axes(fact.dimensions, axis)
                columns.setdefault((axis, rest), {}).setdefault(member, []).append(fact)
        cubes = [cube for cube in env.cubes if like.concept in cube.primary_items]
        for (name, rest), members in columns.items():
            whole = env.aligned(like, dimensions=rest)
            for cube in cubes:
                if name in cube.axes:
                    for relation in _member_sums(cube.axes[name], whole, members):
                        yield Sum(relation, cube.role, name)

    key = ("breakdowns", like.concept, like.period, like.unit, like.entity)
    return env.remember(key, lambda: list(find()))


def _member_sums(
    axis: Axis, whole: list[Fact], members: dict[str, list[Fact]]
) -> Iterator[Relation]:
    """Each member counts towards the nearest one above it that has a value, or the whole line."""
    above = {m: axis.ancestors(m) & members.keys() for m in members if m in axis.parents}
    parts: dict[str | None, list[Term]] = {}
    for member, ancestors in above.items():
        nearest = max(sorted(ancestors), key=lambda a: len(above.get(a, ())), default=None)
        parts.setdefault(nearest, []).extend(Term(ONE, fact) for fact in members[member])
    for subtotal, terms in parts.items():
        for total in members[subtotal] if subtotal else whole:
            yield counted_once(Relation("dimension", total, "=", tuple(terms)))
