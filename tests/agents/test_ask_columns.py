"""`ask` foots every column of what it is asked about, or says which it could not."""

import json
import zipfile

import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, PARENT_CHILD, YEAR
from support.verifying import verified

from auditflow.agents.questions.inquiry import Inquiry
from auditflow.audit import load, report_on

QUARTER, LAST_QUARTER = "2025-10-01/2025-12-31", "2024-10-01/2024-12-31"
COLUMNS = (YEAR, QUARTER, LAST_YEAR, LAST_QUARTER)
AXIS = "srt:ProductOrServiceAxis"
MEMBERS = {"ProductMember": 600_000, "ServiceMember": 300_000}
LINES = {"Revenues": 900_000, "CostOfRevenue": 400_000, "GrossProfit": 500_000}
LABELS = "http://www.xbrl.org/2003/role"


def ask(draft, question="does the income statement add up?"):
    path = draft.write()
    env = load(path, offline=True)
    inquiry = Inquiry.of(env, question, None)
    result = inquiry.answered(report_on(env, *inquiry.plan()))
    assert verified(load(path, offline=True), result).faults == []
    return result


def income(draft, table=False, wrong=None, precision=None):
    """`wrong` gives other values, by line or member and period. None leaves a fact out."""
    draft.calculation("Income", "GrossProfit", {"Revenues": 1, "CostOfRevenue": -1})
    if table:
        draft.cube("Income", list(LINES), {AXIS: list(MEMBERS)})
    for period in COLUMNS:
        for name, right in (LINES | (MEMBERS if table else {})).items():
            line, dims = ("Revenues", {AXIS: name}) if name in MEMBERS else (name, None)
            if (value := (wrong or {}).get((name, period), right)) is not None:
                draft.fact(line, value, period, dims, (precision or {}).get((name, period), 0))
    return draft


@pytest.mark.parametrize("table", [False, True])
def test_a_statement_that_foots_passes_in_every_column(draft, table):
    result = ask(income(draft, table))
    assert result.question.verdict == "consistent", result.question.answer
    assert sum(rule.checked for rule in result.rules) == len(COLUMNS) * (1 + table)


@pytest.mark.parametrize("period", COLUMNS)
@pytest.mark.parametrize(
    ("table", "line"), [(False, "CostOfRevenue"), (True, "CostOfRevenue"), (True, "ProductMember")]
)
def test_a_wrong_number_fails_in_any_column(draft, table, line, period):
    result = ask(income(draft, table, {(line, period): 127_000}))
    assert [finding.period for finding in result.findings] == [period]
    assert result.question.verdict == "violation"
    assert period.replace("/", " to ") in result.question.answer


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("does everything add up?", "violation"),
        ("is anything wrong?", "violation"),
        ("does gross profit add up?", "violation"),
        ("is cost of revenue right?", "violation"),
        ("does the three-month column of the income statement foot?", "violation"),
        ("did the income statement add up in 2024?", "consistent"),
    ],
)
def test_other_questions_mean_the_quarter_too(draft, question, verdict):
    income(draft, wrong={("CostOfRevenue", QUARTER): 127_000})
    assert ask(draft, question).question.verdict == verdict


@pytest.mark.parametrize(
    ("line", "value", "decimals", "verdict"),
    [
        ("GrossProfit", 530_000, -3, "violation"),
        ("GrossProfit", 700_000, -5, "undecided"),  # within the rule's three units
        ("CostOfRevenue", 400_200, -3, "consistent"),
    ],
)
def test_numbers_at_another_precision_are_footed(draft, line, value, decimals, verdict):
    income(draft, wrong={(line, QUARTER): value}, precision={(line, QUARTER): decimals})
    assert ask(draft).question.verdict == verdict


def test_a_total_without_its_lines_is_named(draft):
    income(draft, wrong={("Revenues", QUARTER): None, ("CostOfRevenue", QUARTER): None})
    answered = ask(draft).question
    assert answered.verdict == "undecided"
    assert '"Gross Profit" for 2025-10-01 to 2025-12-31' in answered.answer


def test_members_that_the_rule_excuses_do_not_pass_unfooted(draft):
    draft.role("Products", "Disclosure")
    draft.cube("Products", ["Revenues"], {AXIS: list(MEMBERS)})
    answered = ask(income(draft, True, {("ProductMember", QUARTER): 127_000})).question
    assert (answered.verdict, "its members give" in answered.answer) == ("undecided", True)


def test_a_notes_figures_are_no_column_of_the_statement(draft):
    draft.role("Quarters", "Disclosure")
    draft.show("Quarters", "Revenues", "GrossProfit")
    answered = ask(income(draft, wrong={("CostOfRevenue", QUARTER): None})).question
    assert answered.verdict == "consistent", answered.answer


@pytest.mark.parametrize(("closing", "verdict"), [(170, "consistent"), (710, "violation")])
def test_a_closing_balance_must_follow_from_the_opening_one(draft, closing, verdict):
    draft.role("CashFlows", title="Cash Flows")
    draft.calculation("CashFlows", "CashChange", ["Operating", "Investing"])
    label = f"{LABELS}/periodEndLabel"
    draft.arc(PARENT_CHILD, "CashFlows", "ex:CashFlowsAbstract", "Cash", preferredLabel=label)
    for line, value in {"CashChange": 70, "Operating": 90, "Investing": -20}.items():
        draft.fact(line, value, YEAR)
    draft.fact("Cash", 100, BEFORE)
    draft.fact("Cash", closing, NOW)
    result = ask(draft, "does the cash flow statement add up?")
    assert result.question.verdict == verdict, result.question.answer
    assert [f.case.rule for f in result.findings] == ["TIE-ROLLFORWARD"] * (closing == 710)
    assert ("no total leads there" in result.question.answer) == (closing == 710)


def test_a_real_quarter_that_is_billions_out_fails_and_replays(shared, run, tmp_path):
    filing, damaged = shared / "filings" / "aapl-q2-2025.zip", tmp_path / "damaged.zip"
    with zipfile.ZipFile(filing) as old, zipfile.ZipFile(damaged, "w") as new:
        for name in old.namelist():  # the quarter's research and development
            new.writestr(name, old.read(name).replace(b">8,550<", b">5,850<"))
    asking, saved = ("does the income statement add up?", "--offline"), tmp_path / "answer.json"
    # Not exit 0: the mirror lacks the meta model of 2024, which 0182 asks for.
    assert "checks made pass" in run("ask", filing, *asking).stdout
    assert run("ask", damaged, *asking, "--format", "json", "-o", saved).returncode == 1
    [finding] = json.loads(saved.read_text())["findings"]
    assert finding["arithmetic"]["gap"] == "2700000000"
    assert run("verify", saved, damaged, "--offline").returncode == 0
