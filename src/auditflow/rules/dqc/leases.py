"""The lease assets and liabilities that the balance sheet must show, or a note must place."""

from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc.face import on_face
from auditflow.rules.dqc.locations import BALANCE_SHEET, beside, is_recent
from auditflow.rules.kit import Condition, Conditions, fail, require, skip
from auditflow.xbrl.values import Fact, concepts, gaap

LEASE_BALANCES = concepts(
    """FinanceLeaseLiability FinanceLeaseLiabilityCurrent FinanceLeaseLiabilityNoncurrent
    FinanceLeaseRightOfUseAsset OperatingLeaseLiability OperatingLeaseLiabilityCurrent
    OperatingLeaseLiabilityNoncurrent OperatingLeaseRightOfUseAsset"""
)
PLACED = """that no statement shows must have its enumeration, which names the line that includes
    it, or be split on the balance sheet location axis. A current or noncurrent part and the whole
    liability each answer for the other. Only annual reports are checked, and only balances that
    are not zero, have no other dimension, and are at most 15 months old."""

_UNPLACED = (
    "{reported}, but no statement shows it, and nothing says which line includes it. Tag "
    "{enumeration} with that line, for the same date and with no dimension, or split the amount "
    "among its lines on {axis}."
)
_ONE_LINE = (
    "{reported}, and all of it is on {member:label}. {axis} is for an amount that is split among "
    "lines: remove the member, and tag {enumeration} with the line that includes the amount."
)


def enumeration_of(balance: str) -> str:
    return f"{balance}StatementOfFinancialPositionExtensibleList"


class Placed(NamedTuple):
    """A lease balance is on the balance sheet, or the filing says which line includes it."""

    number: int
    balance: str
    whole: str = ""  # of a current or noncurrent liability
    parts: str = ""  # of a whole liability
    within: str = ""  # a line whose own concept says that it includes the balance

    def subjects(self, env: Environment) -> list[list[Fact]]:
        """The facts of each date, with and without a location."""
        if not env.financial_statements:
            return []
        return list(grouped_by(_plain(env, gaap(self.balance)), BALANCE_SHEET.column).values())

    def test(self, env: Environment, facts: list[Fact]) -> Conditions:
        if not (amounts := [fact for fact in facts if fact.value != 0]):
            return
        located = [fact for fact in facts if fact.dimensions]
        if self._is_placed(env, facts, located):
            yield require(True, amounts[0])
        elif not is_recent(env, amounts[0], months=15):
            yield skip(amounts[0], "the balance is older than those of the balance sheet")
        else:
            for fact in (located or amounts) if self.whole else amounts:
                yield self._fault(env, fact, located)

    def _is_placed(self, env: Environment, facts: list[Fact], located: list[Fact]) -> bool:
        family = concepts(f"{self.balance} {self.whole} {self.parts}")
        date = facts[0]._replace(dimensions=())
        if not on_face(env).isdisjoint((*family, *concepts(self.within))):
            return True
        if beside(env, date, *map(enumeration_of, family)):
            return True
        parts = (f for part in concepts(self.parts) for f in _plain(env, part) if f.dimensions)
        if any((f.period, f.entity) == (date.period, date.entity) for f in parts):
            return True
        if len(located) != 1:
            return bool(located)
        # One location will do for an asset, and for some of a liability.
        totals = {fact.value for fact in facts if not fact.dimensions}
        return not (self.whole or self.parts) or bool(totals and located[0].value not in totals)

    def _fault(self, env: Environment, fact: Fact, located: list[Fact]) -> Condition:
        return fail(
            fact,
            _ONE_LINE if located else _UNPLACED,
            enumeration=enumeration_of(fact.concept),
            axis=located[0].axes[0] if located else BALANCE_SHEET.axis(env),
            member=located[0].dimensions[0][1] if located else None,
        )


def liability(kind: str, whole: int, current: int, noncurrent: int) -> list[Placed]:
    """The assertions, by number, on a `FinanceLease` or an `OperatingLease` liability."""
    name = f"{kind}Liability"
    return [
        Placed(whole, name, parts=f"{name}Current {name}Noncurrent"),
        Placed(current, f"{name}Current", whole=name),
        Placed(noncurrent, f"{name}Noncurrent", whole=name),
    ]


def _plain(env: Environment, concept: str) -> list[Fact]:
    """With no dimension but a location."""
    return [f for f in env.facts_of(concept) if all(axis in BALANCE_SHEET for axis in f.axes)]
