from auditflow.environment import Environment
from auditflow.environment.relation import Relation, added
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, compare, not_negative
from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0174",
    "A negative allowance on individual loans",
    kind="sign",
    idle="the filing has no allowance for loans that are evaluated individually",
)

_INDIVIDUAL = (
    "us-gaap:FinancingReceivableAllowanceForCreditLossesIndividuallyEvaluatedForImpairment1"
)
_OFFSETS = concepts(
    """FinancingReceivableAllowanceForCreditLossesCollectivelyEvaluatedForImpairment
    FinancingReceivableAllowanceForCreditLossExcludingAccruedInterest"""
)


@RULE.assertion(10115)
def within_the_collective_allowance(env: Environment) -> Conditions:
    """The allowance for loans that are evaluated individually may be negative only by as much as
    the collective allowance or, where there is none, the whole allowance."""
    for fact in env.numbers_of(_INDIVIDUAL):
        offset = env.lines_beside(fact, *_OFFSETS)[:1]
        if not offset or offset[0].amount <= 0:
            yield not_negative(fact, "no collective allowance offsets a negative one")
            continue
        yield compare(
            Relation("identity", fact, ">=", added(offset, -ONE)),
            "{reported}, which is a negative allowance that is larger than {offset:label}, "
            "{offset}. If the statement shows it in brackets, tag a positive value and give the "
            "line a negated label.",
            offset=offset[0],
        )
