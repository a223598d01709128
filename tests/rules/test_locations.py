"""The rules on locations, on the taxonomy years and the forms that the cases do not cover."""

import re

import pytest
from support.dqc_cases.enumerations import a_lone_member_has_a_total
from support.dqc_cases.locations import CHARGES, CHARGES_LINE, statements
from support.draft import NOW, PAIRING, YEAR

import auditflow

STATUS = "RelatedAndNonrelatedPartyStatusExtensibleEnumeration"
NEW_BALANCE = "StatementOfFinancialPositionLocationBalanceAxis"
NEW_INCOME = "StatementOfIncomeLocationBalanceAxis"


def audit(draft, rule, year=2025, typed=None):
    """On the draft's own small taxonomy, published as that of `year`. `typed` is an axis whose
    members are to be written as names, with a prefix of the page's own for the filer's."""

    def moved(text):
        return re.sub(r"(?<=[a-z]{2}[/-])2025(?=[/.#\"\\])", str(year), text)

    entry = draft.write()
    for path in (*draft.folder.iterdir(), *draft.taxonomy.rglob("*.*")):
        if path.is_file():
            text = moved(path.read_text())
            target = path.parent.joinpath(moved(str(path)))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(_with_typed(text, typed) if typed else text)
    return auditflow.audit(entry, rules=rule, offline=True)


def _with_typed(text, axis):
    domain = '<xs:element id="line" name="Line" type="xs:QName"/>'
    declared = f'<xs:element id="us-gaap_{axis}"'
    text = text.replace(declared, f'{domain}{declared} xbrldt:typedDomainRef="#line"')
    member = r'<xbrldi:explicitMember( dimension="[^"]+")>([^<]+)</xbrldi:explicitMember>'
    line = r'<us-gaap:Line xmlns:own="http://example.com/2026">\2</us-gaap:Line>'
    text = re.sub(member, rf"<xbrldi:typedMember\1>{line}</xbrldi:typedMember>", text)
    return re.sub(">ex:(?=\\w+</us-gaap:Line)", ">own:", text)


def found(result):
    return [finding.rule.removeprefix("DQC.US.") for finding in result.findings]


@pytest.mark.parametrize(
    ("number", "axis"),
    [(10934, NEW_BALANCE), (10935, NEW_INCOME), (10936, "OtherComprehensiveIncomeBalanceAxis")],
)
@pytest.mark.parametrize("line", ["CostOfRevenue", "ex:Shown", "ex:Unshown"])
def test_a_location_is_a_line_of_a_statement(draft, number, axis, line):
    statements(draft, "ex:Shown")
    draft.fact(CHARGES, 5, YEAR, {axis: line})
    draft.fact(CHARGES, None, YEAR, {axis: "OtherExpenses"})
    result = audit(draft, "0237", 2026, typed=axis)
    assert found(result) == [f"0237.{number}"] * (line == "ex:Unshown")
    assert result.rules[0].status == ("failed" if line == "ex:Unshown" else "passed")


@pytest.mark.parametrize(
    ("code", "concept", "period", "axis"),
    [
        ("0137.9838", CHARGES, YEAR, NEW_INCOME),
        ("0164.10087", "Assets", NOW, NEW_BALANCE),
        ("0183.10161", CHARGES, YEAR, NEW_BALANCE),
        ("0183.10178", "Cash", NOW, "SfpLocationActivityCapitalizationAxis"),
        ("0200.10700", "Cash", NOW, NEW_INCOME),
    ],
)
def test_the_axes_of_2026_are_checked_too(draft, code, concept, period, axis):
    statements(draft)
    draft.arc(PAIRING, "Pairs", CHARGES, CHARGES_LINE, standard=True)
    draft.fact(concept, 5, period, {axis: "CostOfRevenue"})
    result = audit(draft, code[:4], 2026, typed=axis)
    assert found(result) == [code]
    assert "BalanceSheetLocationAxis" not in result.findings[0].message


@pytest.mark.parametrize(
    ("year", "period", "fails"),
    [(2025, "2022-01-01/2022-12-31", True), (2026, "2022-01-01/2022-12-31", False),
     (2026, "2023-01-01/2023-12-31", True)],
)  # fmt: skip
def test_years_that_no_statement_presents_need_no_line_from_2026(draft, year, period, fails):
    statements(draft)
    draft.arc(PAIRING, "Pairs", CHARGES, CHARGES_LINE, standard=True)
    draft.fact(CHARGES, 500, period)
    assert found(audit(draft, "0135", year)) == ["0135.9835"] * fails


def test_a_taxonomy_with_no_pairs_decides_nothing(draft):
    statements(draft)
    draft.fact(CHARGES, 500, YEAR)
    draft.standard_arcs.clear()
    assert audit(draft, "0135").rules[0].status == "undecided"


@pytest.mark.parametrize(
    ("form", "date", "fails"),
    [("10-K", "2024-09-30", True), ("10-K", "2024-09-29", False), ("40-F/A", NOW, True),
     ("10-Q", NOW, False)],
)  # fmt: skip
def test_only_recent_leases_of_annual_reports_need_a_line(draft, form, date, fails):
    draft.facts.pop(0)
    draft.text("dei:DocumentType", form)
    statements(draft)
    draft.fact("OperatingLeaseLiability", 50, date)
    assert found(audit(draft, "0087")) == ["0087.9369"] * fails


@pytest.mark.parametrize(
    ("year", "concept", "status"),
    [
        (2023, f"Revenue{STATUS}", "failed"),
        (2023, "RevenueRelatedPartyTypeExtensibleEnumeration", "passed"),
        (2024, f"Revenue{STATUS}", "not_applicable"),
    ],
)
def test_the_enumerations_of_related_party_status(draft, shared, year, concept, status):
    draft.enumeration(concept, "RelatedPartyMember", period=YEAR)
    result = audit(draft, "0158", year)
    assert result.rules[0].status == status
    assert found(result) == ["0158.10080"] * (status == "failed")
    assert all("RevenueRelatedPartyType" in finding.message for finding in result.findings)


@pytest.mark.parametrize("year", [2024, 2025])
def test_a_table_of_transition_may_have_a_lone_member_before_2025(draft, year):
    a_lone_member_has_a_total("InvestmentTypeAxis", draft, True)
    draft.cube("Note", [], {"InitialApplicationPeriodCumulativeEffectTransitionAxis": []})
    assert found(audit(draft, "0161", year)) == ["0161.10083"] * (year == 2025)


def test_an_axis_of_no_table_leaves_its_members_unknown(draft):
    draft.fact("Investments", 5, dims={"InvestmentTypeAxis": "ex:OnlyMember"})
    assert audit(draft, "0161").rules[0].status == "undecided"
