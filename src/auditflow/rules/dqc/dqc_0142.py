from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import HOLDING_IDENTIFIERS
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0142",
    "Further axes on an identified holding",
    kind="structure",
    idle="no fact is on an axis that identifies a holding",
)

_ALLOWED = concepts(
    "InvestmentCompanyNonconsolidatedSubsidiaryAxis srt:RangeAxis dei:LegalEntityAxis"
)


@RULE.assertion(9864)
def identifier_stands_alone(env: Environment) -> Conditions:
    """A fact that identifies an investment, a short sale or an open contract on a typed axis must
    have no other axis but those for a range, a legal entity and a nonconsolidated subsidiary."""
    for axis in filter(env.facts_on, HOLDING_IDENTIFIERS):
        crowded = [
            (fact, others)
            for fact in env.facts_on(axis)
            if len(fact.dimensions) > 1 and fact.member(axis)
            if (others := [name for name in fact.axes if name not in (axis, *_ALLOWED)])
        ]
        for fact, others in crowded:
            yield fail(
                fact,
                "{reported} on {axis:label}, which identifies the holding by itself. Remove "
                "{others:concept} from the fact, and tag what that says of the holding as a fact "
                "of its own, such as us-gaap:InvestmentTypeExtensibleEnumeration for its type.",
                axis=axis,
                others=others,
            ).at(axis=axis)
        if not crowded:
            yield require(True, axis)
