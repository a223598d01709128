from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.locations import standard_enumerations
from auditflow.rules.kit import Conditions, fail, require

RULE = dqc_rule(
    "0158",
    "The withdrawn related party status",
    kind="structure",
    idle="no fact says whether it is with a related party",
)

_WITHDRAWN = "us-gaap:RelatedAndNonrelatedPartyStatusAxis"
_AXIS = "us-gaap:RelatedPartyTransactionsByRelatedPartyAxis"
_STATUS = "RelatedAndNonrelatedPartyStatusExtensibleEnumeration"
_TYPE = "RelatedPartyTypeExtensibleEnumeration"


@RULE.assertion(10078)
def status_axis_unused(env: Environment) -> Conditions:
    """No fact may be on the axis of related and nonrelated party status, which FASB withdrew."""
    for fact in env.facts_on(_WITHDRAWN):
        text = "{reported} on {withdrawn}, which FASB withdrew. Put {member:label} on {axis}."
        condition = fail(
            fact, text, withdrawn=_WITHDRAWN, member=fact.member(_WITHDRAWN), axis=_AXIS
        )
        yield condition.at(axis=_WITHDRAWN)
    if env.facts_on(_AXIS):
        yield require(True, _AXIS)


@RULE.assertion(10080, each=standard_enumerations, until=2023)
def status_enumerations_unused(env: Environment, enumeration: str) -> Conditions:
    """Nor may a filing on the 2023 taxonomy use that axis's enumerations. Later taxonomies
    deprecate them, which is for rule 0018."""
    if enumeration.endswith((_STATUS, _TYPE)):
        line = enumeration.removesuffix(_STATUS)
        successor = line + "Operating" * (line == "us-gaap:InterestExpense") + _TYPE
        for fact in env.facts_of(enumeration):
            yield require(
                enumeration.endswith(_TYPE),
                fact,
                "{subject:concept} belongs to an axis that FASB withdrew. Use {successor}.",
                successor=successor,
            )
