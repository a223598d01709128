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
_WRONG = concepts(
    """PaymentsToAcquirePropertyPlantAndEquipment PropertyPlantAndEquipmentAdditions
    PaymentsToAcquireProductiveAssets"""
)


@RULE.assertion(10085)
def segment_concept_is_used(env: Environment) -> Conditions:
    """A segment table that presents payments for, or additions to, property, plant and equipment,
    or payments for productive assets, must also present the segment concept for additions to
    long-lived assets. Otherwise each fact of the stand-in concept is a finding."""
    lines = below(env.graph, PRESENTATION, _SEGMENT_TABLES)
    if _RIGHT in lines:
        yield require(True, _RIGHT).citing(lines[_RIGHT])
        return
    for concept in _WRONG:
        for fact in env.facts_of(concept) if concept in lines else ():
            yield fail(
                fact,
                '{reported} with {subject.concept}, which the segment table of "{note}" also uses. '
                f"In that table, tag capital expenditure as {_RIGHT}, even if the amount is the "
                "same.",
                note=env.statement(lines[concept][0].role).title,
            ).citing(lines[concept])
