from collections.abc import Collection

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, Fact, concepts

RULE = dqc_rule(
    "0141",
    "Accrued interest both included and excluded",
    kind="structure",
    idle="no receivable or debt security is tagged with a concept that includes accrued interest",
)

_CLASSES = [
    (concepts(lists["including"]), concepts(lists["excluding"])) for lists in data("0141").values()
]
_FAIR_VALUE, _COST, _INTEREST = (
    f"us-gaap:DebtSecuritiesAvailableForSale{name}"
    for name in (
        "ExcludingAccruedInterest",
        "AmortizedCostExcludingAccruedInterestAfterAllowanceForCreditLoss",
        "AccruedInterestAfterAllowanceForCreditLoss",
    )
)


@RULE.assertion(9863)
def one_treatment_of_interest(env: Environment) -> Conditions:
    """In one context, a class of receivables or debt securities must not be tagged both with
    concepts that include accrued interest and with ones that exclude it, unless a calculation adds
    one kind into the other. Zeros do not count, nor does the cost of securities available for sale
    where their accrued interest is given beside it."""
    for including, excluding in _CLASSES:
        amounts = (fact for name in including for fact in env.numbers_of(name) if fact.value)
        without = [name for name in excluding if env.facts_of(name)]
        for facts in grouped_by(amounts, lambda fact: aspects(fact)[1:]).values():
            first, rivals = facts[0], _excluding(env, facts[0], without)
            names, rival_names = (
                list(dict.fromkeys(f.concept for f in x)) for x in (facts, rivals)
            )
            yield require(
                not rivals or _adds(env, names, excluding) or _adds(env, including, rival_names),
                first,
                "{reported}. Accrued interest is included in {including:concept}, but excluded "
                "from {excluding:concept}, for the same date and members. Use only the kind of "
                "concept that fits the company's election, or add a calculation that reconciles "
                "the two.",
                including=names,
                excluding=rival_names,
            ).citing(related=rivals)


def _excluding(env: Environment, fact: Fact, names: list[str]) -> list[Fact]:
    if _COST in names and env.aligned(fact, _COST) and env.aligned(fact, _INTEREST):
        names = [name for name in names if name not in (_COST, _FAIR_VALUE)]
    return [rival for name in names for rival in env.aligned(fact, name) if rival.value]


def _adds(env: Environment, totals: Collection[str], parts: Collection[str]) -> bool:
    return any(arc.target in parts for t in totals for arc in env.graph.children(CALCULATION, t))
