"""Percentages that are tagged at the wrong scale."""

import re
from collections.abc import Callable
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.kit import Condition, require
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.values import Fact

_BANK_RATIOS = ConceptList(
    Under(
        """RiskBasedRatiosAbstract LeverageRatiosAbstract BankingRegulationLeverageBufferAbstract
        BankingRegulationTangibleEquityRatioAbstract
        BankingRegulationCapitalConservationBufferAbstract
        BankingRegulationMaximumPayoutRatioAndAmountAbstract
        BankingRegulationMaximumLeveragePayoutRatioAndAmountAbstract"""
    )
)


def of_type(env: Environment, kind: str) -> list[str]:
    """The standard concepts of just this type, such as `percentItemType`, that have facts."""
    declared = env.filing.dts.concepts.values()
    return [
        c.name for c in declared if c.types[:1] == (kind,) and c.standard and env.facts_of(c.name)
    ]


def ratios(env: Environment) -> list[str]:
    return of_type(env, "pureItemType")


def bank_ratios(
    env: Environment, name: str, is_wrong: Callable[[Fact], bool], is_tested: Callable[[Fact], bool]
) -> list[Fact]:
    """The tested numbers of one of `ratios`, if it is a measure of a bank's capital."""
    facts = list(filter(is_tested, env.numbers_of(name)))
    # FASB's list is not worth obtaining for sound values of what is plainly another ratio.
    matters = any(map(is_wrong, facts)) or re.search("Capital|Banking|Leverage", name)
    return facts if facts and matters and _BANK_RATIOS.has(env, name) else []


def at_most_percent(fact: Fact, limit: int, why: str) -> Condition:
    """`limit` is a fraction of one, and `why` follows "but"."""
    meant = fact.amount
    while meant > limit:
        meant = shifted(meant, -2)
    condition = require(
        fact.amount <= limit,
        fact,
        f"{{reported}}, which means {{percent}}%, but {why}. A percentage is tagged as a fraction "
        "of one: if {likely}% is meant, the value is {meant}. In an inline filing, give the "
        "printed percentage a scale of -2.",
        percent=shifted(fact.amount, 2),
        likely=shifted(meant, 2),
        meant=meant,
    )
    condition.expected = meant if condition.fails else None
    return condition


def shifted(amount: Decimal, places: int) -> Decimal:
    return EXACT.scaleb(amount, places)
