"""Candidate repairs, and the arithmetic with which the search builds them."""

import math
from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.duplicates import agree, aspects
from auditflow.environment.relation import Relation, Term
from auditflow.results.causes import Kind
from auditflow.xbrl.amounts import ONE, rounded
from auditflow.xbrl.values import PRESENTATION, Arc, Fact

NEW_DIGITS = ("transposition", "digit", "value", "total")  # kinds of cause


class FactChange(NamedTuple):
    before: Fact | None  # None for a fact that the filing lacks
    after: Fact


class Clue(NamedTuple):
    """One piece of evidence: log odds for a repair, or against it when negative."""

    weight: float
    text: str


class Fix(NamedTuple):
    """The correction of one mistake. It is named by its first change or arc."""

    kind: Kind
    concept: str  # for a fault of structure, the child or member
    rarity: float  # log odds against a filer making just this mistake
    changes: tuple[FactChange, ...] = ()
    removed: tuple[Arc, ...] = ()
    added: tuple[Arc, ...] = ()  # each replaces the removed arc at its position, if there is one
    clues: tuple[Clue, ...] = ()
    renamed: tuple[tuple[str, str], ...] = ()  # each concept, and the one that takes its place
    needs_judgement: bool = False  # the filing cannot show that it is right, only that it fits


class Repair(NamedTuple):
    """Fixes that are made together."""

    fixes: tuple[Fix, ...]

    @property
    def changes(self) -> list[FactChange]:
        return [change for fix in self.fixes for change in fix.changes]

    @property
    def arcs(self) -> list[Arc]:
        """Those that it removes, then those that it adds."""
        removed = [arc for fix in self.fixes for arc in fix.removed]
        return removed + [arc for fix in self.fixes for arc in fix.added]

    @property
    def renamed(self) -> dict[str, str]:
        return dict(pair for fix in self.fixes for pair in fix.renamed)

    @property
    def restructures(self) -> bool:
        """Whether a sum may have other parts or weights afterwards. A label changes neither."""
        has_arcs = any(arc.arcrole != PRESENTATION for arc in self.arcs)
        return has_arcs or self.adds_or_moves_facts or bool(self.renamed)

    @property
    def adds_or_moves_facts(self) -> bool:
        return any(old is None or aspects(old) != aspects(new) for old, new in self.changes)

    @property
    def effect(self) -> frozenset[Hashable]:
        """Equal for two repairs that leave the same filing."""
        return frozenset((*self.changes, *self.arcs, *self.renamed.items()))


def copies(env: Environment, fact: Fact) -> list[Fact]:
    """The fact, then every other place that reports the same value for it."""
    return [
        fact,
        *(copy for copy in env.duplicates(fact) if copy.id != fact.id and agree(copy, fact)),
    ]


def transformed(
    env: Environment, facts: Iterable[Fact], change: Callable[[Decimal], Decimal]
) -> tuple[FactChange, ...]:
    every = {copy.id: copy for fact in facts for copy in copies(env, fact)}.values()
    return tuple(FactChange(fact, fact._replace(value=change(fact.amount))) for fact in every)


def revalued(env: Environment, fact: Fact, value: Decimal) -> tuple[FactChange, ...]:
    """A less precise copy gets the value rounded, and is left alone if it already has that."""
    changes = []
    for copy in copies(env, fact):
        new = value if copy.decimals >= fact.decimals else rounded(value, copy.decimals)
        if new != copy.amount:
            changes.append(FactChange(copy, copy._replace(value=new)))
    return tuple(changes)


def closes(relation: Relation, without: Iterable[Term] = (), more: Iterable[Term] = ()) -> bool:
    """Whether the relation would hold with other terms, of which there must be at least one."""
    dropped = set(without)
    terms = (*(term for term in relation.terms if term not in dropped), *more)
    return bool(terms) and relation._replace(terms=terms).holds


def surprisal(relation: Relation, miss: Decimal) -> float:
    """Log odds against closing a gap of `miss` in this sum by chance."""
    amounts = [fact.amount.normalize() for fact in relation.facts if fact.amount]
    last_digit = min((int(amount.as_tuple().exponent) for amount in amounts), default=0)
    return math.log1p(abs(miss) / ONE.scaleb(last_digit))
