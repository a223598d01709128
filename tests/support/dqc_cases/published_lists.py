"""Rules 0079 and 0094, whose concepts the DQC publishes."""

from support.dqc_cases import case
from support.draft import BEFORE, NOW

PAYMENTS = "LesseeOperatingLeaseLiabilityPayments"
REST, FIRST, SECOND = (
    PAYMENTS + end for end in ("RemainderOfFiscalYear", "DueNextTwelveMonths", "DueYearTwo")
)


@case("0079", (7657, "ex:CANADAMember"))
def extension_for_a_country(draft, wrong):
    places = ["ex:CANADAMember" if wrong else "country:CA", "ex:OverseasMember"]
    axes = {"srt:StatementGeographicalAxis": places}
    draft.cube("Places", ["Revenues"], axes | {"StatementBusinessSegmentsAxis": ["ex:JapanMember"]})
    draft.fact("Goodwill", 1)
    draft.show("Places", "Goodwill")


@case("0094", (9526, REST))
def remainder_at_the_end_of_the_year(draft, wrong):
    draft.fact(REST, 5, NOW if wrong else "2025-06-30")


@case("0094", (9527, REST))
def first_year_skipped(draft, wrong):
    draft.fact(REST, 5, BEFORE)
    draft.fact(SECOND, 9, BEFORE)
    draft.fact(FIRST, 0, "2025-06-30" if wrong else BEFORE)
