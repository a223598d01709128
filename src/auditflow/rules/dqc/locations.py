"""The two ways in which a note says which line of a statement includes an amount.

A location axis splits the amount among lines. An enumeration, which FASB pairs with the amount's
concept, names the line.
"""

from calendar import monthrange
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.cover import stated_end
from auditflow.environment.enumerations import is_enumeration
from auditflow.environment.facts import grouped_by
from auditflow.errors import UndecidedError
from auditflow.rules.kit import only
from auditflow.taxonomy.addresses import implementation_notes
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import Fact, concepts, local_name, without_axes

ANNUAL_REPORTS = only("10-KT|(10-K|20-F|40-F)(/A)?")
# FASB's 2025 taxonomy gives these an enumeration by mistake.
PAIRED_IN_ERROR = concepts(
    "IncomeTaxExaminationInterestExpense IncomeTaxExaminationPenaltiesExpense"
)

PAIRING = "concept-extensibleEnumerationLineItemLocation"


class Location(NamedTuple):
    """An axis that FASB replaced in 2026, with one whose members are the lines themselves."""

    old: str
    new: str

    def axis(self, env: Environment) -> str:
        return self.new if (env.taxonomy.year or 0) >= 2026 else self.old

    def of(self, fact: Fact) -> str | None:
        """Whichever of the two the fact has."""
        return next((axis for axis in fact.axes if axis in self), None)

    def facts(self, env: Environment) -> list[Fact]:
        return [fact for axis in self for fact in env.facts_on(axis)]

    def column(self, fact: Fact) -> tuple[object, ...]:
        """What the parts of one amount have in common."""
        return fact.concept, fact.period, fact.entity, without_axes(fact.dimensions, *self)

    def breakdowns(self, env: Environment) -> list[list[Fact]]:
        return list(grouped_by(self.facts(env), self.column).values())


BALANCE_SHEET = Location(
    *concepts("BalanceSheetLocationAxis StatementOfFinancialPositionLocationBalanceAxis")
)
INCOME = Location(*concepts("IncomeStatementLocationAxis StatementOfIncomeLocationBalanceAxis"))
OTHER_INCOME = Location(
    *concepts("OtherComprehensiveIncomeLocationAxis OtherComprehensiveIncomeBalanceAxis")
)


def location_for(fact: Fact) -> Location:
    return BALANCE_SHEET if fact.period.is_instant else INCOME


def enumerations_for(env: Environment, concept: str) -> tuple[str, ...]:
    """Those that say where an amount is. A few amounts have one for each of two statements."""
    return _pairs(env).enumerations.get(concept, ()) if env.is_standard(concept) else ()


def amount_for(env: Environment, enumeration: str) -> str | None:
    """The concept whose line an enumeration names. None for an enumeration of anything else."""
    return _pairs(env).amounts.get(enumeration)


def standard_enumerations(env: Environment) -> list[str]:
    """FASB's that have a fact. Finding them needs no published data."""

    def find() -> list[str]:
        used = dict.fromkeys(fact.concept for fact in env.facts if fact.unit is None)
        return [c for c in used if c.startswith("us-gaap:") and is_enumeration(env, c)]

    return env.remember_structure("standard enumerations", find)


def in_context(env: Environment, concept: str) -> Mapping[tuple[object, ...], list[Fact]]:
    """A concept's facts, by `context`: an enumeration has no unit to align with its amount's."""
    return env.remember(("by context", concept), lambda: grouped_by(env.facts_of(concept), context))


def context(fact: Fact) -> tuple[object, ...]:
    return fact.period, fact.dimensions, fact.entity


def beside(env: Environment, fact: Fact, *names: str) -> list[Fact]:
    """The facts of these concepts, nil or not, that have the fact's context."""
    key = context(fact)
    return [f for name in names if env.facts_of(name) for f in in_context(env, name).get(key, ())]


def is_recent(env: Environment, fact: Fact, months: int) -> bool:
    """Whether its period ends at most so many months before the report's does."""
    end = stated_end(env)
    year, month = divmod(end.year * 12 + end.month - 1 - months, 12)
    if year < date.min.year or fact.period.end is None:
        return True
    day = min(end.day, monthrange(year, month + 1)[1])
    return fact.period.end >= date(year, month + 1, day)


def is_plain_amount(env: Environment, name: str) -> bool:
    """Of the monetary type itself, and not of one derived from it."""
    concept = env.concept(name)
    return concept is not None and concept.types[:1] == ("monetaryItemType",)


def lines_on(env: Environment, axis: str, nils: bool = True) -> dict[str, Fact]:
    """The concepts that an axis's members name, each with its first fact."""
    facts = (fact for fact in env.facts_on(axis) if nils or not fact.is_nil)
    if not (members := grouped_by(facts, lambda fact: fact.member(axis) or "")):
        return {}
    # A typed member has the page's prefix, which need not be the one that we give its schema.
    own = {local_name(c.name): c.name for c in env.filing.dts.concepts.values() if not c.standard}
    known = set(env.filing.dts.prefixes.values())
    return {
        name if name.partition(":")[0] in known else own.get(local_name(name), name): on_member[0]
        for name, on_member in members.items()
    }


class _Pairs(NamedTuple):
    enumerations: dict[str, tuple[str, ...]]
    amounts: dict[str, str]


def _pairs(env: Environment) -> _Pairs:
    if not (pairs := env.taxonomy.derived(_read_pairs, implementation_notes)).amounts:
        raise UndecidedError(f"{env.taxonomy.name} pairs no amount with a location enumeration")
    return pairs


def _read_pairs(standard: Dts) -> _Pairs:
    pairs = _Pairs({}, {arc.target: arc.source for arc in standard.graph.network(PAIRING)})
    for enumeration, amount in pairs.amounts.items():
        pairs.enumerations[amount] = (*pairs.enumerations.get(amount, ()), enumeration)
    return pairs
