from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.locations import (
    PAIRED_IN_ERROR,
    PAIRING,
    amount_for,
    beside,
    standard_enumerations,
)
from auditflow.rules.kit import Conditions, require
from auditflow.rules.wording import name_column
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0211",
    "A location with no amount",
    kind="structure",
    idle="no enumeration names the line that includes an amount",
)


@RULE.assertion(10735, each=standard_enumerations)
def located_amount_is_tagged(env: Environment, enumeration: str) -> Conditions:
    """An enumeration that says which line includes an amount must have that amount, or one that
    FASB's calculations add into it, in the same period and with the same dimensions."""
    if (amount := amount_for(env, enumeration)) is None or amount in PAIRED_IN_ERROR:
        return
    for fact in env.facts_of(enumeration):
        yield require(
            beside(env, fact, amount) or beside(env, fact, *env.taxonomy.derived(_parts)[amount]),
            fact,
            "{enumeration} says where {amount:concept} is included, but that amount is not tagged "
            "for {column}. Give the enumeration the period and the members of the amount, or "
            "remove it if the report has no such amount.",
            enumeration=enumeration,
            amount=amount,
            column=lambda fact=fact: name_column(env, fact),
        )


def _parts(standard: Dts) -> dict[str, tuple[str, ...]]:
    amounts = standard.graph.sources(PAIRING)
    return {name: tuple(below(standard.graph, CALCULATION, [name])) for name in amounts}
