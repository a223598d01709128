"""DQC 0128: one member's amount does not exceed the total."""

from collections.abc import Iterator
from functools import partial

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import added, excused, judged
from auditflow.rules.model import Check, Relation, Rule, dqc
from auditflow.rules.wording import quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import Fact

_WITHIN = dqc("0128", 9594)
_AXES = frozenset(
    {
        "srt:ProductOrServiceAxis",
        "us-gaap:DebtInstrumentAxis",
        "us-gaap:FiniteLivedIntangibleAssetsByMajorClassAxis",
        "us-gaap:LongtermDebtTypeAxis",
        "us-gaap:PropertyPlantAndEquipmentByTypeAxis",
        "us-gaap:StatementClassOfStockAxis",
    }
)


def sweep(env: Environment) -> Iterator[Check]:
    for part in env.facts:
        if len(part.dimensions) != 1 or part.dimensions[0][0] not in _AXES or part.value is None:
            continue
        for total in env.aligned(part, dimensions=()) if env.is_monetary(part.concept) else ():
            if part.concept in env.taxonomy.non_negative:
                relation = Relation("identity", part, "<=", added([total]))
                check = judged(_WITHIN, relation, partial(_message, env, part, total))
                comparable = part.decimals == total.decimals or check.outcome == "consistent"
                yield check if comparable else excused(check, "the two differ in precision")


def _message(env: Environment, part: Fact, total: Fact) -> str:
    axis, member = part.dimensions[0]
    return (
        f"{reported(env, part)} for {quoted(env, member)}, which is more than the total for all of "
        f"{quoted(env, axis)}, {grouped(total.amount)}. If that fact is not the total, give it a "
        "member too; otherwise correct one of the values."
    )


RULE = Rule(
    number="0128",
    title="A member exceeds the total",
    description=(
        "For a monetary concept that cannot be negative, the value for one product, debt "
        "instrument, type of debt, type of property, class of intangibles or class of stock must "
        "not exceed the value with no dimension, when both have the same precision."
    ),
    sweep=sweep,
    idle="no amount is given both in total and for a member of the rule's axes",
)
