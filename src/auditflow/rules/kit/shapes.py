"""Shapes of assertion that several rules have. Each is a row for `Rule.table`."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.lists import ConceptList
from auditflow.environment.paths import Path, below
from auditflow.environment.relation import Relation, Term, added, coarsest
from auditflow.rules.kit.conditions import Condition, Conditions, compare, fail, require
from auditflow.rules.wording import named
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import Fact, concepts, gaap, with_member

NIL_NOTE = " A nil counts as zero here."


def or_zero(fact: Fact) -> Fact:
    """For the rules that read a nil, which a statement shows as a dash, as zero."""
    return fact._replace(value=ZERO) if fact.value is None else fact


def equal(env: Environment, relation: Relation) -> Condition:
    """With a message that names each line."""

    def lines() -> str:
        terms = (
            f"{'plus' if w > 0 else 'less'} {named(env, f.concept)}" for w, f in relation.terms
        )
        return " ".join(terms).removeprefix("plus ")

    return compare(
        relation,
        "{reported}, which is {gap} than {lines}, {computed}. The two must be equal: correct the "
        "wrong value or sign, or retag a line that does not mean what its concept does.",
        lines=lines,
    )


class Identity(NamedTuple):
    """A total equals named lines of the same context, wherever all are reported."""

    number: int
    total: str
    lines: str
    at_coarsest: bool = False  # compare at the coarsest precision of all, not at the total's

    def subjects(self, env: Environment) -> list[Fact]:
        return env.numbers_of(gaap(self.total))

    def test(self, env: Environment, total: Fact) -> Conditions:
        # Only conflicting duplicates give more than one combination.
        for lines in product(*(env.aligned(total, line) for line in concepts(self.lines))):
            decimals = coarsest(total, *lines) if len(lines) == 1 else total.decimals
            if self.at_coarsest:
                decimals = min(5, coarsest(total, *lines))
            yield equal(env, Relation("identity", total, "=", added(lines), decimals, slack=2))


class Equivalent(NamedTuple):
    """A concept equals another line on one member of an axis."""

    concept: str
    line: str
    axis: str
    member: str
    weight: int = 1

    def twins(self, env: Environment, fact: Fact) -> Iterable[Fact]:
        column = with_member(fact.dimensions, self.axis, self.member)
        return env.aligned_facts(fact, self.line, column)

    def compare(self, fact: Fact, twin: Fact) -> Condition:
        terms = (Term(Decimal(self.weight), or_zero(twin)),)
        return compare(
            Relation("identity", or_zero(fact), "=", terms, coarsest(fact, twin), slack=2),
            "{reported}, but {twin:concept} on {member:label} is {twin}. These are two ways to tag "
            "one amount, so they must be equal{signs}: correct the value, the sign or the member."
            + NIL_NOTE
            * (fact.is_nil or twin.is_nil),
            twin=or_zero(twin),
            member=self.member,
            signs=" but for their signs" * (self.weight < 0),
        ).reported_on(fact)


class Pairing(NamedTuple):
    """Some concepts must not be tagged with an axis, or with some of its members."""

    number: int
    concepts: ConceptList
    axis: str
    members: ConceptList | None  # None: every member
    why: str  # goes on from `... on "Common stock", but`
    excused: Callable[[Environment, Fact], bool] = lambda env, fact: False
    nils: bool = False  # whether nil facts are tested too

    def subjects(self, env: Environment) -> list[Fact]:
        return [fact for fact in env.facts_on(self.axis) if self.nils or not fact.is_nil]

    def test(self, env: Environment, fact: Fact) -> Conditions:
        member = fact.member(self.axis) or ""
        if (among := self.members.path(env, member) if self.members else ()) is None:
            return
        listed = None if self.excused(env, fact) else self.concepts.path(env, fact.concept)
        text = "{reported} on {member:label}, but " + self.why
        condition = require(listed is None, fact, text, member=member).at(axis=self.axis)
        yield condition if listed is None else condition.citing((*listed, *among))


class Barred(NamedTuple):
    """Named concepts must not be tagged with an axis, or with named members of it.

    It starts from the concepts' facts. `Pairing` starts from the axis's, which suits a list that
    must be read from the taxonomy.
    """

    number: int
    concepts: str
    axis: str
    why: str  # goes on from `... on "Range" (srt:RangeAxis), but`; may use `{member:label}`
    members: str = ""  # by default, every member
    nils: bool = True

    def subjects(self, env: Environment) -> list[Fact]:
        return facts_named(env, self.concepts, self.nils)

    def test(self, env: Environment, fact: Fact) -> Conditions:
        axis = gaap(self.axis)
        member = fact.member(axis)
        is_barred = member in concepts(self.members) if self.members else member is not None
        place = "{member:concept}" if self.members else "{axis:concept}"
        text = f"{{reported}} on {place}, but {self.why}"
        yield require(not is_barred, fact, text, axis=axis, member=member).at(axis=axis)


class Needs(NamedTuple):
    """Named concepts must be tagged with an axis."""

    number: int
    concepts: str
    axis: str
    advice: str  # follows `... without "Ownership" (srt:OwnershipAxis).`
    or_axes: str = ""  # any of these will do instead
    nils: bool = True

    def subjects(self, env: Environment) -> list[Fact]:
        return facts_named(env, self.concepts, self.nils)

    def test(self, env: Environment, fact: Fact) -> Conditions:
        axes = concepts(f"{self.axis} {self.or_axes}")
        text = "{reported} without {axis:concept}. " + self.advice
        # A typed axis with a nil member is as good as none.
        yield require(any(map(fact.member, axes)), fact, text, axis=axes[0])


class Unfit(NamedTuple):
    """An axis must not carry concepts of some kind. A concept that fits is checked once."""

    number: int
    axis: str
    is_unfit: Callable[[Environment, str], bool]
    why: str  # goes on from `... on "Range" (srt:RangeAxis), but`

    def subjects(self, env: Environment) -> Iterable[list[Fact]]:
        return grouped_by(env.facts_on(gaap(self.axis)), lambda fact: fact.concept).values()

    def test(self, env: Environment, facts: list[Fact]) -> Conditions:
        axis, concept = gaap(self.axis), facts[0].concept
        if not self.is_unfit(env, concept):
            yield require(True, concept).at(axis=axis)
            return
        text = "{reported} on {axis:concept}, but " + self.why
        yield from (fail(fact, text, axis=axis).at(axis=axis) for fact in facts)


class Misplaced(NamedTuple):
    """No fact may have certain members on an axis. Any other member is checked once."""

    number: int
    axis: str
    members: str
    why: str  # goes on from `... on "Non-US" (us-gaap:NonUsMember), but`; may use `{axis:label}`

    def subjects(self, env: Environment) -> Iterable[tuple[str, list[Fact]]]:
        axis = gaap(self.axis)
        return grouped_by(env.facts_on(axis), lambda fact: fact.member(axis) or "").items()

    def test(self, env: Environment, subject: tuple[str, list[Fact]]) -> Conditions:
        axis, (member, facts) = gaap(self.axis), subject
        if member not in concepts(self.members):
            yield require(True, member).at(axis=axis)
            return
        text = "{reported} on {member:concept}, but " + self.why
        yield from (fail(fact, text, axis=axis, member=member).at(axis=axis) for fact in facts)


def facts_named(env: Environment, names: str, nils: bool = True) -> list[Fact]:
    return [f for name in concepts(names) for f in env.facts_of(name) if nils or not f.is_nil]


class Section(NamedTuple):
    """A section of a statement must not hold what FASB puts in another."""

    number: int
    arcrole: str
    tops: str  # the section is whatever the filer puts under these
    foreign: ConceptList
    problem: str  # goes on from the line's label; `{top}` is what the filer put it under
    amounts_only: bool = False

    def subjects(self, env: Environment) -> list[Path]:
        lines = below(env.graph, self.arcrole, concepts(self.tops))
        return [path for c, path in lines.items() if not self.amounts_only or env.is_monetary(c)]

    def test(self, env: Environment, path: Path) -> Conditions:
        role, top, line = path[0].role, path[0].source, path[-1].target
        elsewhere = self.foreign.path(env, line)
        # The label alone may mislead: the fault is often the concept of the heading itself.
        text = "{subject:line} " + self.problem.replace("{top}", "{top:line} ({top})")
        condition = require(elsewhere is None, line, text, top=top)
        yield condition.at(role).citing((*path, *(elsewhere or ())))
