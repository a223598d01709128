from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import PRESENTATION, concepts

RULE = dqc_rule(
    "0163",
    "Capital expenditure in the segment note",
    kind="structure",
    idle="no segment table presents capital expenditure",
    relies_on=("presentation",),
)

_SEGMENT_TABLES = concepts(
    """ScheduleOfSegmentReportingInformationBySegmentTable
    ScheduleOfRevenuesFromExternalCustomersAndLongLivedAssetsTable"""
)
_RIGHT = "us-gaap:SegmentExpenditureAdditionToLongLivedAssets"
_WRONG = concepts("PaymentsToAcquirePropertyPlantAndEquipment PropertyPlantAndEquipmentAdditions")


@RULE.assertion(10085)
def segment_concept_is_used(env: Environment) -> Conditions:
    """A segment table that presents payments for, or additions to, property, plant and equipment
    must also present the segment concept for additions to long-lived assets. Otherwise each fact of
    the stand-in concept is a finding."""
    lines = below(env.graph, PRESENTATION, _SEGMENT_TABLES)
    if _RIGHT in lines:
        yield require(True, _RIGHT).citing(lines[_RIGHT])
        return
    for concept in _WRONG:
        for fact in env.facts_of(concept) if concept in lines else ():
            yield fail(
                fact,
                "{reported} with a concept that the segment note uses for additions to long-lived "
                f"assets. In that note, tag them as {_RIGHT}, even if the amount is the same.",
            ).citing(lines[concept])
