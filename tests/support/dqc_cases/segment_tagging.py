from functools import partial

from support.dqc_cases import case
from support.draft import NOW, YEAR

WEST = {"StatementBusinessSegmentsAxis": "ex:WestMember"}
NUMBER = "NumberOfReportableSegments"
TABLE = "ScheduleOfSegmentReportingInformationBySegmentTextBlock"


@case("0221", (10749, NUMBER))
def segments_are_counted(draft, wrong):
    draft.fact("Revenues", 500, YEAR, WEST)
    draft.fact("NumberOfOperatingSegments" if wrong else NUMBER, 1, YEAR, unit="pure")


@case("0221", (10749, NUMBER), status="not_applicable")
def a_flag_stands_for_the_count(draft, wrong):
    draft.fact("Revenues", 500, YEAR, WEST)
    if not wrong:
        draft.text("ex:NumberOfReportableSegmentsDisclosedByDefinitionFlag", "true")


@case("0238", (10937, TABLE))
def a_table_of_segments_has_members(draft, wrong):
    draft.text(TABLE, "The company has one segment.")
    draft.fact("Revenues", 500, YEAR, {} if wrong else WEST)


def not_a_consolidation_item(concept, allowed, period, draft, wrong):
    def put(name, member):
        draft.fact(name, 500, period, {"srt:ConsolidationItemsAxis": member})

    put(concept if wrong else allowed, "OperatingSegmentsMember")
    put(concept, "srt:ReportableLegalEntitiesMember")
    put(concept, "srt:ConsolidationEliminationsMember")


for number, *row in (
    (10944, "PaymentsToAcquirePropertyPlantAndEquipment", "PaymentsForRestructuring", YEAR),
    (10945, "AdditionalPaidInCapital", "StockholdersEquity", NOW),
):
    case("0243", (number, row[0]))(partial(not_a_consolidation_item, *row))
