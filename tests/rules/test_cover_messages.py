"""The commonest slips must each give a finding that says what to change."""

from decimal import Decimal

import pytest
from support.dqc_cases.cover import END, restate
from support.draft import BEFORE, YEAR

from auditflow.environment import successors
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import Concept


@pytest.mark.parametrize(
    ("old", "advice"),
    [
        (
            "TemporaryEquityAccretionOfInterest",
            ["(us-gaap:TemporaryEquityAccretionToRedemptionValue)."],
        ),
        ("TreasuryStockShares", ["(us-gaap:TreasuryStockCommonShares) or", "PreferredShares)."]),
        (
            "DueToRelatedPartiesCurrent",
            ["(us-gaap:OtherLiabilitiesCurrent) with", "(us-gaap:RelatedPartyMember) on"],
        ),
        ("ContractReceivableRetainage", ["FASB links it to no replacement"]),
    ],
)
def test_a_deprecated_concept_is_given_its_replacement(draft, shared, old, advice):
    draft.show("Balances", old)
    (finding,) = draft.audit("0018").findings
    assert finding.message.startswith('"Balances" presents')
    assert all(words in finding.message for words in advice)


def test_a_label_may_name_the_replacement():
    names = ("us-gaap:OldCash", "us-gaap:CashAndDueFromBanks", "us-gaap:Cash")
    label = "Cash is no longer split. Possible replacement is CashAndDueFromBanks."
    labels = {names[0]: {"deprecatedLabel": label}}
    standard = Dts({name: Concept(name) for name in names}, Graph(), labels)
    assert successors._successors(standard) == {names[0]: [(names[1], "")]}


def test_a_stale_cover_date_is_an_error(draft):
    restate(draft, END, BEFORE)
    (finding,) = draft.audit("0033,0036").findings
    assert finding.severity == "error"
    assert "ended on 2024-12-31" in finding.message and "ends on 2025-12-31" in finding.message


def test_a_stale_cover_date_leaves_the_covers_other_facts_undecided(draft):
    restate(draft, END, BEFORE)
    assert draft.audit("0033").exit_status == 3


def test_texts_in_a_wrong_period_are_one_problem(draft):
    draft.text("dei:DocumentFiscalPeriodFocus", "Q1")
    findings = draft.audit("0006").findings
    assert len(findings) > 1 and len({finding.problem for finding in findings}) == 1


def test_check_finds_a_fault_of_a_concept_by_its_fact(draft, shared, run):
    draft.show("Balances", "TreasuryStockShares")
    draft.fact("TreasuryStockShares", 5, BEFORE, unit="shares")
    about = ("--rule", "0018", "--concept", "TreasuryStockShares", "--period", BEFORE)
    assert run("check", draft.write(), *about, "--offline").returncode == 1


@pytest.mark.parametrize("value", [37, 3700])
def test_a_percentage_is_given_its_likely_value(draft, shared, value):
    draft.fact("ConcentrationRiskPercentage1", value, YEAR, unit="pure")
    (finding,) = draft.audit("0091").findings
    assert (finding.severity, Decimal(finding.expected)) == ("error", Decimal("0.37"))
    assert "if 37% is meant, the value is 0.37" in finding.message


@pytest.mark.parametrize("rule", ["0005", "0033", "0170", "0202", "0212"])
def test_without_the_covers_date_a_rule_on_dates_is_undecided(draft, rule):
    draft.facts = [fact for fact in draft.facts if fact[0] != END]
    draft.fact("dei:EntityCommonStockSharesOutstanding", 9, unit="shares")
    draft.fact("CommonStockSharesOutstanding", 9, unit="shares")
    assert draft.audit(rule).rules[0].status == "undecided"
