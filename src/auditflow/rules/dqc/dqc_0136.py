from auditflow.environment import Environment
from auditflow.environment.enumerations import enumerated
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.face import amounts_on_face
from auditflow.rules.dqc.leases import LEASE_BALANCES, enumeration_of
from auditflow.rules.dqc.locations import amount_for, standard_enumerations
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0136",
    "An enumeration names no statement's line",
    kind="structure",
    idle="no enumeration names the line that includes an amount, leases apart",
    relies_on=("statements",),
)

_OF_LEASES = frozenset(map(enumeration_of, LEASE_BALANCES))


@RULE.assertion(9837, each=standard_enumerations)
def named_lines_are_shown(env: Environment, enumeration: str) -> Conditions:
    """An enumeration that says which lines include an amount must name monetary concepts that the
    statements present. Those of lease assets and liabilities are not checked."""
    if enumeration in _OF_LEASES or not env.financial_statements:
        return
    facts = [fact for fact in env.facts_of(enumeration) if not fact.is_nil]
    if facts and (amount := amount_for(env, enumeration)):
        for fact in facts:
            absent = [line for line in enumerated(env, fact) if line not in amounts_on_face(env)]
            yield require(
                not absent,
                fact,
                "{enumeration} says that {amount:label} is included in {absent:concept}, which no "
                "statement shows. Name the concept that the statement uses for that line.",
                enumeration=enumeration,
                amount=amount,
                absent=absent,
            )
