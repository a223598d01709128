import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR, Draft

STOCK, PRODUCT = "StatementClassOfStockAxis", "srt:ProductOrServiceAxis"
REGION = "srt:StatementGeographicalAxis"
A, B, C = "ex:AMember", "ex:BMember", "ex:CMember"
CONTRACTS = "RevenueFromContractWithCustomerExcludingAssessedTax"


def outcome(draft, rule):
    """The expected values of the findings, or else the reason for the skip, or else the status."""
    result = draft.audit(rule)
    (ended,) = result.rules
    if result.findings:
        return [finding.expected for finding in result.findings]
    return ended.skipped[0].reason if ended.skipped and not ended.checked else ended.status


class TestNegativeValues:
    def test_a_listed_concept_is_found_with_its_own_code(self, draft):
        draft.non_negative = {"Goodwill": "2807"}
        draft.fact("Goodwill", -5)
        draft.fact("Goodwill", 0, BEFORE)
        draft.fact("NetIncomeLoss", -9, YEAR)
        result = draft.audit("0015")
        assert [(f.rule, f.expected) for f in result.findings] == [("DQC.US.0015.2807", 5)]
        assert result.rules[0].checked == 2

    @pytest.mark.parametrize(
        ("axis", "member", "excused"),
        [
            (REGION, "ex:IntercompanyEliminationsMember", True),
            (REGION, "CorporateNonSegmentMember", True),
            (REGION, "ex:CorporateNonSegmentMember", False),
            ("StatementEquityComponentsAxis", A, True),
            ("srt:ConsolidatedEntitiesAxis", "srt:ParentCompanyMember", True),
            (REGION, "srt:ParentCompanyMember", False),
            (
                "FairValueByMeasurementBasisAxis",
                "ChangeDuringPeriodFairValueDisclosureMember",
                True,
            ),
        ],
    )
    def test_some_dimensions_excuse_it(self, draft, axis, member, excused):
        draft.fact("Goodwill", -5, dims={axis: member})
        assert outcome(draft, "0015") == ("a dimension allows a negative value" if excused else [5])


class TestCalculation:
    def sheet(self, draft, total, role="Balance", period=NOW, decimals=0, **options):
        for concept, value in (("Assets", total), ("Cash", 60), ("Land", 20)):
            draft.fact(concept, value, period, decimals=decimals)
        draft.calculation(role, "Assets", ["Cash", "Land", "ex:Unreported"], **options)

    @pytest.mark.parametrize(("total", "ends"), [(83, "passed"), (84, [80]), (77, "passed")])
    def test_the_slack_is_the_children_present_and_one(self, draft, total, ends):
        self.sheet(draft, total)
        assert outcome(draft, "0126") == ends

    def test_an_exact_statement_has_no_slack(self, draft):
        self.sheet(draft, "80.01", decimals="INF")
        assert outcome(draft, "0126") == [80]

    def test_the_2023_arcrole_counts(self, draft):
        self.sheet(draft, 100, arcrole="https://xbrl.org/2023/arcrole/summation-item")
        (finding,) = draft.audit("0126").findings
        assert (finding.expected, finding.arithmetic.gap) == (80, "20")

    def test_weights_and_coarser_children_count(self, draft):
        draft.fact("GrossProfit", 100, YEAR)
        draft.fact("Revenues", 3000, YEAR, decimals=-3)
        draft.fact("CostOfRevenue", 70, YEAR)
        draft.calculation("Income", "GrossProfit", {"Revenues": 1, "CostOfRevenue": -1})
        assert outcome(draft, "0126") == [2930]

    @pytest.mark.parametrize("role", ["BalanceParenthetical", "StockholdersEquity", "Highlights"])
    def test_only_face_statements_are_checked(self, draft, role):
        self.sheet(draft, 100, role)
        assert "leaves out" in outcome(draft, "0126")

    def test_notes_are_not_checked(self, draft):
        draft.role("Note", "Disclosure")
        self.sheet(draft, 100, "Note")
        draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentType"]
        draft.text("dei:DocumentType", "8-K")
        assert outcome(draft, "0126") == "not_applicable"

    def test_a_statement_with_no_calculation_is_named_as_skipped(self, draft):
        draft.fact("Assets", 1)
        draft.show("Balance", "Assets")
        assert "no calculation" in outcome(draft, "0126")
        draft.show("Income", "Revenues")
        assert {rule.status for rule in draft.audit("0118,0126").rules} == {"undecided"}

    def test_only_the_current_period_is_checked(self, draft):
        self.sheet(draft, 100, period=BEFORE)
        assert "current period" in outcome(draft, "0126")

    def test_a_statement_with_a_table_is_left_to_0118(self, draft):
        self.sheet(draft, 100)
        draft.cube("Balance", ["Assets"], {STOCK: [A]})
        assert "0118" in outcome(draft, "0126")

    def test_a_tie_between_precisions_goes_to_the_coarser(self, draft):
        self.sheet(draft, 100)
        draft.fact("Assets", 1000, BEFORE, decimals=-3)
        assert "precision" in outcome(draft, "0126")

    def test_chapter_11_excuses_liabilities_subject_to_compromise(self, draft):
        draft.fact("Liabilities", 100)
        draft.fact("LiabilitiesSubjectToCompromise", 60)
        draft.calculation("Balance", "Liabilities", ["LiabilitiesSubjectToCompromise"])
        assert outcome(draft, "0126") == [60]
        draft.text("ReorganizationUnderChapter11OfUSBankruptcyCodeDisclosureTextBlock", "Filed.")
        assert "Chapter 11" in outcome(draft, "0126")

    def test_without_a_period_end_it_is_undecided(self, draft, tmp_path):
        bare = Draft(tmp_path, cover=False)
        self.sheet(bare, 100)
        result = bare.audit("0126")
        assert result.exit_status == 3 and "DocumentPeriodEndDate" in result.rules[0].reason


class TestDimensionalSums:
    def split(self, draft, total, parts, axis=STOCK, concept="ex:Line", period=YEAR, tree=None):
        draft.fact(concept, total, period)
        for member, value in parts.items():
            draft.fact(concept, value, period, {axis: member})
        draft.cube("Income", [concept], {axis: tree or [A, B, C], REGION: ["ex:EastMember"]})

    @pytest.mark.parametrize(("total", "ends"), [(82, "passed"), (83, [80])])
    def test_the_slack_is_two(self, draft, total, ends):
        self.split(draft, total, {A: 60, B: 20})
        assert outcome(draft, "0117") == ends

    @pytest.mark.parametrize(("total", "found"), [(949000, 0), (1500000, 1)])
    def test_the_coarsest_member_sets_the_tolerance(self, draft, run, total, found):
        draft.fact("ex:Line", total, decimals=-3)
        draft.fact("ex:Line", 400000, dims={STOCK: A}, decimals=-5)
        draft.fact("ex:Line", 512000, dims={STOCK: B}, decimals=-3)
        draft.cube("Balance", ["ex:Line"], {STOCK: [A, B]})
        done = run("audit", draft.write(), "--rules", "0117")
        assert done.returncode == found
        assert ("400,000  rounded to the nearest 100,000" in done.stdout) == bool(found)

    def test_a_member_inside_a_reported_subtotal_is_left_out(self, draft):
        self.split(draft, 80, {A: 60, B: 20, C: 45}, tree={A: [C], B: []})
        assert outcome(draft, "0117") == "passed"

    def test_other_axes_are_not_summed(self, draft):
        self.split(draft, 100, {A: 60}, axis="srt:RangeAxis")
        assert outcome(draft, "0117") == "not_applicable"

    @pytest.mark.parametrize(("period", "checked"), [("2025-10-01/2025-12-31", 0), (BEFORE, 1)])
    def test_a_duration_must_be_as_long_as_the_reports(self, draft, period, checked):
        self.split(draft, 100, {A: 60}, period=period)
        assert len(draft.audit("0117").findings) == checked

    def test_a_leap_year_is_another_length(self, draft):
        self.split(draft, 100, {A: 60}, period=LAST_YEAR)
        assert "not as long" in outcome(draft, "0117")

    def test_a_parenthetical_excuses_it(self, draft):
        self.split(draft, 100, {A: 60})
        draft.cube("IncomeParenthetical", ["ex:Line"], {STOCK: [A]})
        assert "parenthetical" in outcome(draft, "0117")

    @pytest.mark.parametrize(("part", "found"), [(60, False), (160, True)])
    def test_a_note_excuses_it_unless_a_part_exceeds_the_total(self, draft, part, found):
        self.split(draft, 100, {A: part})
        draft.role("Note", "Disclosure")
        draft.cube("Note", ["ex:Line"], {STOCK: [A]})
        assert bool(draft.audit("0117").findings) == found

    def test_a_member_with_no_subtotal_excuses_it(self, draft):
        self.split(draft, 100, {A: 60})
        draft.fact("ex:Line", 40, YEAR, {STOCK: B, REGION: "ex:EastMember"})
        assert "no subtotal" in outcome(draft, "0117")
        draft.fact("ex:Line", 60, YEAR, {STOCK: A, REGION: "ex:EastMember"})
        assert outcome(draft, "0117") == [60]

    @pytest.mark.parametrize(("part", "found"), [(60, False), (160, True)])
    def test_a_banks_contract_revenue_may_only_fall_short(self, draft, part, found):
        self.split(draft, 100, {A: part}, PRODUCT, CONTRACTS)
        draft.cube("Income", ["NoninterestIncome"], {})
        assert bool(draft.audit("0117").findings) == found

    def test_contract_revenue_may_fall_short_beside_other_revenue(self, draft):
        self.split(draft, 100, {A: 60}, PRODUCT, CONTRACTS)
        draft.cube("Income", ["Revenues"], {})
        assert outcome(draft, "0117") == [60]
        draft.calculation("Income", "Revenues", [CONTRACTS, "ex:Rent"])
        assert "outside contracts" in outcome(draft, "0117")

    @pytest.mark.parametrize(
        ("second", "part", "ends"),
        [(REGION, 60, "passed"), (REGION, 10, [10]), ("dei:LegalEntityAxis", 10, "passed")],
    )
    def test_a_member_is_the_sum_of_its_second_axis(self, draft, second, part, ends):
        self.split(draft, 60, {A: 60})
        draft.cube("Income", [], {second: ["ex:EastMember"]})
        draft.fact("ex:Line", part, YEAR, {STOCK: A, second: "ex:EastMember"})
        assert outcome(draft, "0117") == ends
        assert {f.rule for f in draft.audit("0117").findings} <= {"DQC.US.0117.10093"}

    def test_every_line_of_a_member_is_checked_on_the_second_axis(self, draft):
        for concept, part in (("ex:Sales", 10), ("ex:Costs", 20)):
            self.split(draft, 60, {A: 60}, concept=concept)
            draft.fact(concept, part, YEAR, {STOCK: A, REGION: "ex:EastMember"})
        assert sorted(outcome(draft, "0117")) == [10, 20]

    def test_two_second_axes_are_never_added_together(self, draft):
        self.split(draft, 60, {A: 60})
        draft.cube("Income", [], {"srt:RangeAxis": [C]})
        draft.fact("ex:Line", 60, YEAR, {STOCK: A, REGION: "ex:EastMember"})
        draft.fact("ex:Line", 60, YEAR, {STOCK: A, "srt:RangeAxis": C})
        assert outcome(draft, "0117") == "passed"

    def test_without_a_document_type_a_duration_is_an_undecided_case(self, draft, tmp_path):
        bare = Draft(tmp_path, cover=False)
        self.split(bare, 100, {A: 60})
        result = bare.audit("0117")
        assert (result.exit_status, result.findings[0].verdict) == (3, "undecided")
