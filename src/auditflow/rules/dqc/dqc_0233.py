from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import Barred
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0233",
    "A new standard's effect as a scenario",
    kind="structure",
    idle="no fact is given for an accounting standards update",
)

_SCENARIO, _ADJUSTMENT = concepts("srt:StatementScenarioAxis ScenarioAdjustmentMember")
_WHY = (
    "the effect of a new standard is not a scenario. Use "
    "srt:CumulativeEffectPeriodOfAdoptionAdjustmentMember on "
    "srt:CumulativeEffectPeriodOfAdoptionAxis, or, where earlier periods are revised, "
    "srt:RevisionOfPriorPeriodAccountingStandardsUpdateAdjustmentMember on srt:RestatementAxis."
)


@RULE.assertion(10926, since=2024)
def update_is_no_scenario(env: Environment) -> Conditions:
    """A fact on the accounting standards update axis must not have the scenario adjustment
    member."""
    for fact in env.facts_on("us-gaap:AdjustmentsForNewAccountingPronouncementsAxis"):
        text = "{reported} on {member:concept}, but " + _WHY
        yield require(fact.member(_SCENARIO) != _ADJUSTMENT, fact, text, member=_ADJUSTMENT)


RULE.table(
    "Nor must the fact that names an update.",
    Barred(10927, "AccountingStandardsUpdateExtensibleList", _SCENARIO, _WHY, _ADJUSTMENT),
    since=2024,
)
