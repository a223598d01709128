import pytest
from support.asking import ask, example
from support.draft import BEFORE, NOW
from support.verifying import verified

from auditflow import AuditError, AuditResult
from auditflow.audit import load


@pytest.mark.parametrize(
    ("question", "verdict", "rules"),
    [
        ("does the cash flow statement add up?", "consistent", []),
        ("Does the balance sheet balance?", "violation", ["0126", "0126"]),
        ("did the balance sheet foot in 2024?", "violation", ["0126"]),
        ("did the balance sheet foot in 2001?", "undecided", []),
        ("Are total current assets right?", "violation", ["0126", "0126"]),
        ("what is wrong with the balance sheet's sums?", "violation", ["0126", "0126"]),
        ("any negative values?", "violation", ["0015"]),
        ("does rule 117 pass?", "violation", ["0117"]),
        ("is anything wrong?", "violation", ["0015", "0117", "0126", "0126"]),
    ],
)
def test_a_question_is_answered_from_the_checks_that_it_means(question, verdict, rules):
    result = ask(question)
    assert result.question.verdict == verdict
    assert sorted(finding.case.rule for finding in result.findings) == rules
    assert ("Outside this question" in result.question.answer) == (len(rules) < 3)
    assert not result.rules or verified(example(), result).faults == []


def without_its_finding(report):
    report["findings"].clear()
    for rule in report["rules"]:
        rule["status"] = rule["status"].replace("failed", "passed")


def without_its_rule(report):
    report["findings"].clear()
    report["rules"] = [rule for rule in report["rules"] if rule["status"] != "failed"]


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (without_its_finding, "lacks a finding of DQC.US.0126"),
        (without_its_rule, "its question means rules"),
        (lambda report: report["question"].update(answer="All pass."), "answer differs"),
        (lambda report: report["question"].update(verdict="consistent"), "answer differs"),
        (lambda report: report["question"].update(text="is anything wrong?"), "means rules"),
        (lambda report: report["question"].update(text="who?"), "cannot be asked"),
        (lambda report: report["question"].update(reply={"x": 1}), "cannot be asked"),
    ],
)
def test_an_edited_answer_does_not_verify(edit, reason):
    edit(report := ask("does the balance sheet add up?").model_dump(mode="json"))
    assert reason in verified(example(), AuditResult.model_validate(report)).faults[0].reason


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("is the pension on the cash flow statement correct?", "pension"),
        ("does the cash flow statement add up in 2025 and the prior year?", "prior"),
        ("Do the totals in Lantern Works' consolidated cash flow statement add up properly?", None),
        ("Can you please check whether the statement of cash flows foots?", None),
    ],
)
def test_a_question_passes_only_if_all_of_it_was_understood(question, unread):
    answered = ask(question).question
    assert answered.verdict == ("undecided" if unread else "consistent"), answered.answer
    assert not unread or f"so not checked: {unread}." in answered.answer


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("who is the auditor?", "names no statement"),
        ("does the pension note add up?", "no note's title"),
        ("does rule 9999 pass?", "no rule 9999"),
        ("is anything wrong other than the balance sheet?", "leave things out .'other than'"),
        ("any errors, except in total current assets?", "leave things out"),
        ("apart from the balance sheet, does it add up?", "leave things out"),
        ("does everything but the balance sheet foot?", "leave things out"),
        ("any problems besides rule 0126?", "leave things out"),
        ("is anything wrong, excluding 2024?", "leave things out"),
        ("what is deferred revenue?", "'deferred' is not understood"),
        ("what was free cash flow?", "'free' is not understood"),
        ("what was revenue in 2019?", "no such figure for that period; it has: 2024-10-01 to"),
        ("did the cash flow statement foot in 2018 and 2019?", "one year at a time"),
        (" ", "ask a question"),
    ],
)
def test_a_question_that_is_not_understood_gets_no_answer(question, cause):
    with pytest.raises(AuditError, match=cause):
        ask(question)


@pytest.fixture
def unfooted(draft):
    """The balance sheet balances but has no calculation. The income statement foots."""
    draft.show("BalanceSheet", "Assets", "LiabilitiesAndStockholdersEquity", "Goodwill")
    draft.role("BalanceSheetParenthetical")
    for concept in ("Assets", "LiabilitiesAndStockholdersEquity", "Goodwill"):
        draft.fact(concept, 900)
    draft.calculation("Income", "GrossProfit", ["Revenues", "IncomeExcludingFees"])
    draft.show("IncomeParenthetical", "Fees")
    for period in (NOW, BEFORE):
        for line, value in {"GrossProfit": 9, "Revenues": 5, "IncomeExcludingFees": 4}.items():
            draft.fact(line, value, period)
    draft.fact("Fees", 1)
    for role, definition in draft.roles.items():
        draft.roles[role] = definition.replace("BalanceSheet", "Balance Sheet ").strip()
    return load(draft.write(), offline=True)


@pytest.mark.parametrize(
    ("question", "verdict", "words"),
    [
        ("does the balance sheet add up?", "undecided", "totals of Balance Sheet were not footed"),
        ("is the balance sheet right?", "violation", "totals of Balance Sheet were not footed"),
        ("do the income statement and balance sheet foot?", "undecided", "Sheet were not footed"),
        ("does everything add up?", "undecided", "totals of Balance Sheet were not footed"),
        ("do assets add up?", "undecided", "No sum was footed for"),
        ("any negative values on the balance sheet?", "consistent", "pass"),
        ("does the income statement add up?", "consistent", "All 2 checks on this pass"),
        ("did the income statement add up in 2024?", "consistent", "The one check on this passes"),
        ("does income excluding fees add up?", "consistent", "pass"),
        ("is income excluding fees right?", "undecided", "might not show a mistake"),
        ("is the income statement right in 2019?", "undecided", "2019, only for 2024, 2025."),
        ("is the balance sheet right in 2024?", "undecided", "for 2024, only for 2025."),
        ("was anything wrong in 1999?", "undecided", "The filing has no figures for 1999"),
    ],
)
def test_only_what_was_checked_can_pass(unfooted, question, verdict, words):
    answered = ask(question, env=unfooted).question
    assert (answered.verdict, words in answered.answer) == (verdict, True), answered.answer


def test_each_statement_named_is_footed_even_if_an_audit_leaves_it_out(draft):
    draft.calculation("Income", "GrossProfit", ["Revenues"])
    draft.calculation("Equity", "StockholdersEquity", ["CommonStockValue"])
    for line in ("GrossProfit", "Revenues", "CommonStockValue"):
        draft.fact(line, 100)
    draft.fact("StockholdersEquity", 900)
    env = load(draft.write(), offline=True)
    result = ask("do the income statement and the equity statement add up?", env=env)
    assert [finding.concept for finding in result.findings] == ["us-gaap:StockholdersEquity"]
