"""DQC 0163: the segment note has its own concept for capital expenditure."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import fault
from auditflow.rules.structure.lists import gaap
from auditflow.rules.structure.paths import below
from auditflow.xbrl.values import PRESENTATION

_ADDITIONS = dqc("0163", 10085)
_SEGMENT_TABLES = gaap(
    """ScheduleOfSegmentReportingInformationBySegmentTable
    ScheduleOfRevenuesFromExternalCustomersAndLongLivedAssetsTable"""
)
_RIGHT = "us-gaap:SegmentExpenditureAdditionToLongLivedAssets"
_STAND_INS = gaap("PaymentsToAcquirePropertyPlantAndEquipment PropertyPlantAndEquipmentAdditions")
_PROBLEM = (
    "with a concept that the segment note uses for additions to long-lived assets. In that note, "
    f"tag them as {_RIGHT}, even if the amount is the same."
)


def sweep(env: Environment) -> Iterator[Check]:
    lines = below(env.graph, PRESENTATION, _SEGMENT_TABLES)
    if _RIGHT in lines:
        yield _ADDITIONS.check("consistent", _RIGHT, path=lines[_RIGHT])
        return
    for concept in _STAND_INS:
        for fact in env.facts_of(concept) if concept in lines else ():
            yield fault(env, _ADDITIONS, fact, _PROBLEM, path=lines[concept])


RULE = Rule(
    number="0163",
    title="Capital expenditure in the segment note",
    description=(
        "A segment table that presents payments for, or additions to, property, plant and "
        "equipment must also present the segment concept for additions to long-lived assets. "
        "Otherwise each fact of the stand-in concept is a finding."
    ),
    sweep=sweep,
    idle="no segment table presents capital expenditure",
    relies_on=("presentation",),
)
