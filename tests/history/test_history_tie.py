"""What the history tie finds, and what it takes for a legitimate change."""

from decimal import Decimal

import pytest
from support.company import POSITION
from support.draft import BEFORE, LAST_YEAR, NOW

import auditflow

RECLASSIFIED = "Certain prior year amounts have been reclassified to conform to this year's."
NOTES = {"Goodwill": 7310, "LongTermDebt": 5120, "DeferredRevenue": 2840}
MOVED = POSITION | {"Cash": 4430, "InventoryNet": 2270}


def compared(draft, *earlier):
    previous = [each.write() for each in earlier]
    return auditflow.audit(draft.write(), rules="TIE-HISTORY", previous=previous, offline=True)


def concepts(findings):
    return [finding.concept.partition(":")[2] for finding in findings]


def with_notes(draft, amounts, **options):
    for concept, value in amounts.items():
        draft.fact(concept, value, BEFORE, **options)
    return draft


def test_unchanged_comparatives_pass(company):
    result = compared(company.annual(2025), company.annual(2024))
    assert [(rule.status, rule.checked) for rule in result.rules] == [("passed", 4)]
    assert (result.findings, result.observations, result.warnings) == ([], [], [])


def test_without_history_the_rule_says_that_nothing_was_compared(company):
    result = compared(company.annual(2025))
    assert (result.rules[0].status, result.exit_status) == ("not_applicable", 0)
    assert "comparatives were not compared" in result.rules[0].reason


@pytest.mark.parametrize("wrong", [-4130, 4130000, 1430, 4977])
def test_one_wrong_comparative_is_a_finding_that_names_the_earlier_filing(company, wrong):
    draft = company.annual(2025, last_year=POSITION | {"Cash": wrong}, total=8050)
    draft.text("ex:Policies", RECLASSIFIED)
    [finding] = compared(draft, company.annual(2024)).findings
    assert (finding.concept, finding.reported, finding.expected) == ("us-gaap:Cash", wrong, 4130)
    assert "the 10-K for 2024-12-31" in finding.message


@pytest.mark.parametrize("line", ["Cash", "OtherAssets"])
def test_a_change_carried_into_its_total_is_one_finding_on_the_line(company, line):
    draft = company.annual(2025, last_year=POSITION | {line: 4977})
    draft.text("ex:Policies", RECLASSIFIED)
    [finding] = compared(draft, company.annual(2024)).findings
    assert concepts([finding, *finding.related]) == [line, "Assets"]


def test_sums_that_hold_do_not_clear_a_changed_comparative(company):
    draft = company.annual(2025, last_year=POSITION | {"Cash": 4377})
    previous = company.annual(2024).write()
    result = auditflow.audit(draft.write(), rules="tieout", previous=previous, offline=True)
    assert [(f.rule, f.concept) for f in result.findings] == [("TIE-HISTORY.1", "us-gaap:Cash")]


def test_an_amount_moved_between_lines_needs_more_than_the_usual_sentence(company):
    draft = company.annual(2025, last_year=MOVED)
    draft.text("ex:Policies", RECLASSIFIED)
    earlier = company.annual(2024)
    assert concepts(compared(draft, earlier).findings) == ["Cash"]

    for each, movements in ((earlier, (500, 900)), (draft, (800, 600))):
        lines = ["IncreaseDecreaseInCash", "IncreaseDecreaseInInventoryNet"]
        each.calculation("Flows", "ex:Movements", lines)
        for concept, value in zip([*lines, "ex:Movements"], [*movements, 1400], strict=True):
            each.fact(concept, value, LAST_YEAR)
    result = compared(draft, earlier)
    assert (result.findings, len(result.observations)) == ([], 1)


def test_merged_lines_are_an_observation(company):
    draft = company.annual(2025, last_year={"Cash": 4130, "OtherAssets": 3920})
    result = compared(draft, company.annual(2024))
    assert (result.findings, concepts(result.observations)) == ([], ["OtherAssets"])
    assert "merged" in result.observations[0].reason


def test_members_are_compared_too(company):
    earlier, draft = company.annual(2024), company.annual(2025)
    for each, east in ((earlier, 715), (draft, 890)):
        each.fact("Goodwill", east, BEFORE, {"ex:RegionAxis": "ex:EastMember"})
        each.fact("Goodwill", 890, BEFORE, {"ex:RegionAxis": "ex:WestMember"})
    [finding] = compared(draft, earlier).findings
    assert (finding.dimensions, finding.expected) == ({"ex:RegionAxis": "ex:EastMember"}, 715)


def test_a_change_of_rounding_is_no_difference(company):
    earlier = with_notes(company.annual(2024), {"Goodwill": 7_312_400}, decimals=-2)
    draft = with_notes(company.annual(2025), {"Goodwill": 7_300_000}, decimals=-5)
    result = compared(draft, earlier)
    assert (result.findings, result.observations, result.rules[0].checked) == ([], [], 5)


@pytest.mark.parametrize(
    ("disclose", "reason"),
    [
        (lambda draft: draft.text("ex:Policies", "2024 has been restated."), "restates"),
        (
            lambda draft: draft.fact(
                "AssetsOfDisposalGroupIncludingDiscontinuedOperation", 9, BEFORE
            ),
            "discontinued",
        ),
    ],
)
def test_a_disclosed_recast_is_one_observation_but_hides_no_slip(company, disclose, reason):
    earlier = with_notes(company.annual(2024), NOTES | {"Land": 640})
    recast = {"Goodwill": 7005, "LongTermDebt": 4711, "DeferredRevenue": 2213, "Land": 640_000}
    draft = with_notes(company.annual(2025), recast)
    assert len(compared(draft, earlier).findings) == 4
    disclose(draft)
    result = compared(draft, earlier)
    assert concepts(result.findings) == ["Land"]
    assert [reason in observation.reason for observation in result.observations] == [True]


def test_a_number_shown_as_previously_reported_is_an_observation(company):
    earlier = with_notes(company.annual(2024), {"Goodwill": 7310})
    draft = with_notes(company.annual(2025), {"Goodwill": 7005})
    as_reported = {"srt:RestatementAxis": "srt:ScenarioPreviouslyReportedMember"}
    draft.fact("Goodwill", 7310, BEFORE, as_reported)
    result = compared(draft, earlier)
    assert (result.findings, concepts(result.observations)) == ([], ["Goodwill"])


def per_share(draft, basic, diluted, earnings):
    draft.fact("WeightedAverageNumberOfSharesOutstandingBasic", basic, LAST_YEAR, unit="shares")
    draft.fact("ex:DilutedShares", diluted, LAST_YEAR, unit="shares")
    draft.fact("ex:OtherShares", basic, LAST_YEAR, unit="shares")
    draft.fact("EarningsPerShareBasic", earnings, LAST_YEAR, decimals=2, unit="USD/shares")
    return draft


@pytest.mark.parametrize(
    ("after", "ratio"), [((24_680, 25_120, "1.76"), "4-for-1"), ((617, 628, "70.20"), "1-for-10")]
)
def test_a_stock_split_is_one_observation(company, after, ratio):
    earlier = per_share(company.annual(2024), 6170, 6280, "7.02")
    result = compared(per_share(company.annual(2025), *after), earlier)
    assert result.findings == []
    assert [ratio in observation.message for observation in result.observations] == [True]


def test_a_number_that_does_not_fit_the_split_is_a_finding(company):
    earlier = per_share(company.annual(2024), 6170, 6280, "7.02")
    [finding] = compared(per_share(company.annual(2025), 24_680, 52_120, "1.76"), earlier).findings
    assert (finding.concept, finding.expected) == ("ex:DilutedShares", 25_120)


def test_shares_at_the_wrong_scale_are_no_split(company):
    earlier = per_share(company.annual(2024), 6170, 6280, "7.02")
    result = compared(per_share(company.annual(2025), 6_170_000, 6_280_000, "7.02"), earlier)
    assert result.findings
    assert not any("split" in each.message for each in (*result.findings, *result.observations))


@pytest.mark.parametrize(("nine_months", "expected"), [(3690, []), (3960, [Decimal(3690)])])
def test_the_year_to_date_is_the_earlier_quarters_and_this_one(company, nine_months, expected):
    first, second, third = (company.draft(f"2025-{day}") for day in ("03-31", "06-30", "09-30"))
    first.fact("Revenues", 1110, "2025-01-01/2025-03-31")
    second.fact("Revenues", 1230, "2025-04-01/2025-06-30")
    third.fact("Revenues", 1350, "2025-07-01/2025-09-30")
    third.fact("Revenues", nine_months, "2025-01-01/2025-09-30")
    result = compared(third, first, second)
    assert ([f.expected for f in result.findings], result.rules[0].checked) == (expected, 1)


def test_a_line_that_changed_its_concept_is_an_observation(company):
    renamed = {"ex:CashAtBank": 4130, "InventoryNet": 2570, "OtherAssets": 1350}
    result = compared(company.annual(2025, last_year=renamed), company.annual(2024))
    [observation] = result.observations
    assert (result.findings, observation.concept) == ([], "ex:CashAtBank")
    assert "us-gaap:Cash" in observation.message


def test_a_sign_that_now_foots_is_an_observation(company):
    earlier = company.draft(BEFORE)
    with_notes(earlier, POSITION | {"Cash": -4130, "Assets": 8050})
    result = compared(company.annual(2025), earlier)
    assert (result.findings, concepts(result.observations)) == ([], ["Cash"])


def test_the_last_filing_counts_and_not_an_older_one(company):
    older = company.annual(2024)
    restating = company.draft("2025-03-31", form="10-Q")
    with_notes(restating, {"Cash": 4000})
    draft = with_notes(company.draft(NOW), {"Cash": 4000})
    result = compared(draft, older, restating)
    assert (result.findings, result.observations, result.rules[0].checked) == ([], [], 1)


def test_a_forecast_is_not_held_against_what_came(company):
    earlier = company.annual(2024)
    earlier.fact("Cash", 9999, NOW)
    assert compared(company.annual(2025), earlier).findings == []
