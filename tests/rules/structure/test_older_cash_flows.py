"""Assertions on concepts for cash that no taxonomy after 2024 has. Draft's own taxonomy has any."""

import pytest
from support.dqc_cases.cash_flows import CHANGE, INVESTING, NET, OPERATING, statement
from support.draft import SUM

import auditflow

OLD_CHANGE = "CashAndCashEquivalentsPeriodIncreaseDecrease"
OLD_EFFECT = "EffectOfExchangeRateOnCashAndCashEquivalents"


def audit_of_year(draft, rule, year):
    filing, root = draft.write(), draft.folder.parent
    for file in [path for path in root.rglob("*.x*") if path.is_file()]:
        target = root / str(file.relative_to(root)).replace("2025", str(year))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(file.read_text().replace("2025", str(year)))
    return auditflow.audit(filing, rules=rule, offline=True)


@pytest.mark.parametrize("wrong", [True, False])
@pytest.mark.parametrize(
    ("number", "year", "total", "line"),
    [
        (6839, 2024, f"{NET}ContinuingOperations", OLD_EFFECT),
        (6840, 2024, f"{NET}ContinuingOperations", f"{OLD_EFFECT}ContinuingOperations"),
        (6842, 2024, f"{OLD_CHANGE}ExcludingExchangeRateEffect", OLD_EFFECT),
        (7480, 2023, f"{NET}DiscontinuedOperations", f"{OLD_EFFECT}DiscontinuedOperations"),
    ],
)
def test_0046_on_the_older_effect_of_exchange_rates(draft, number, year, total, line, wrong):
    statement(draft, total, [OPERATING, line] if wrong else [OPERATING])
    audit = audit_of_year(draft, "0046", year)
    assert [finding.rule for finding in audit.findings] == [f"DQC.US.0046.{number}"] * wrong
    assert audit.rules[0].status == ("failed" if wrong else "passed")


@pytest.mark.parametrize(
    ("change", "sections", "status"),
    [
        (OLD_CHANGE, [OPERATING], "failed"),
        (OLD_CHANGE, [OPERATING, INVESTING], "passed"),
        (CHANGE, [OPERATING], "not_applicable"),
    ],
)
def test_0049_7483_on_a_section_that_is_left_out(draft, change, sections, status):
    before_exchange = CHANGE.replace("Including", "Excluding")
    draft.arc(SUM, "Standard", before_exchange, INVESTING, standard=True, weight=1)
    statement(draft, change, sections)
    statement(draft, INVESTING, ["ProceedsFromSaleOfBuildings"])
    statement(draft, "ex:Noncash", ["StockIssued1"])
    audit = audit_of_year(draft, "0049", 2024)
    assert audit.rules[0].status == status
    assert [f.rule for f in audit.findings] == ["DQC.US.0049.7483"] * (status == "failed")


def test_0062_accepts_the_older_change_in_cash(draft):
    statement(draft, OLD_CHANGE, [OPERATING])
    assert audit_of_year(draft, "0062", 2024).rules[0].status == "passed"
