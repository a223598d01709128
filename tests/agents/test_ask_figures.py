"""Questions about ties, values and changes."""

import json
from decimal import Decimal
from pathlib import Path

import pytest
from support.asking import ask, example
from support.company import POSITION, Company
from support.draft import YEAR
from support.verifying import verified

from auditflow import AuditResult
from auditflow.audit import EXAMPLE, load
from auditflow.report.formats import Format, render

SEGMENTS = "us-gaap:StatementBusinessSegmentsAxis"
EPS, SHARES = "EarningsPerShareBasic", "WeightedAverageNumberOfSharesOutstandingBasic"
YEARS = [f"{year}-01-01/{year}-12-31" for year in (2025, 2024, 2023)]


def asked(result):
    return [(fact.value, fact.standing) for fact in result.question.facts if fact.asked]


@pytest.mark.parametrize(
    ("question", "verdict", "words"),
    [
        ("is EPS right?", "consistent", "Each of the 2 figures is tied"),
        ("can I sign off on this filing?", "violation", "Total revenue"),
        ("should I sign?", "violation", "Total revenue"),
        ("is it ready for sign-off?", "violation", "Total revenue"),
        ("can we sign off on the income statement?", "violation", "Total revenue"),
        ("is there any sign of a mistake?", "violation", "Total revenue"),
        ("any signs of errors?", "violation", "Total revenue"),
        ("is the sign of inventory right?", "consistent", "taken to be about negative values"),
        ("does cash roll forward?", "consistent", "tested for 2 of 2 figures"),
        ("does equity roll forward?", "undecided", "nothing to test"),
        ("do the products add up?", "violation", "Total revenue for 2024-10-01"),
        ("do the segments add up?", "undecided", "nothing to test"),
        ("do the quarters add up to the year?", "undecided", "--previous"),
        ("does the printed page match the tags?", "violation", "Allowance for credit losses"),
        ("were any comparatives restated?", "undecided", "No earlier filing was compared"),
        ("which numbers does nothing support?", "violation", "No tie supports 11 of the 108"),
        ("is EPS right in 2019?", "undecided", "no figures for that period"),
        ("is EPS of 5.00 right?", "undecided", "not checked: 5 00"),
        ("is revenue up?", "undecided", "is 64,500,000 USD, against"),
        ("do they have net income?", "undecided", "This is a look-up"),
        ("is adjusted EPS right?", "undecided", "not checked: adjusted"),
        ("are the cash flow statement and net income right?", "undecided", "together with a line"),
    ],
)
def test_a_tie_out_question_passes_only_on_ties_that_hold(question, verdict, words):
    answered = ask(question).question
    assert (answered.verdict, words in answered.answer) == (verdict, True), answered.answer


def earnings(draft, latest="2.50", shares=True):
    draft.show("Income", "NetIncomeLoss", SHARES, EPS)
    for period, income, each in zip(YEARS, (5, 4, 3), (latest, "2.00", "1.50"), strict=True):
        draft.fact("NetIncomeLoss", income * 1_000_000, period)
        draft.fact(EPS, each, period, decimals=2, unit="USD/shares")
        if shares:
            draft.fact(SHARES, 2_000_000, period, unit="shares")
    return load(draft.write(), offline=True)


def test_a_tie_that_holds_is_shown_with_its_arithmetic_and_facts(draft):
    result = ask("is EPS right in 2025?", earnings(draft))
    [tie] = result.question.ties
    assert (result.question.verdict, tie.rule, tie.holds) == ("consistent", "TIE-RATIOS.1", True)
    assert tie.arithmetic.endswith("is 2.5 [1], against 5,000,000 [2] ÷ 2,000,000 [3] = 2.5")
    cited = [result.question.facts[number - 1] for number in tie.facts]
    assert [fact.value for fact in cited] == ["2.5", "5000000", "2000000"]
    text = " ".join(render(result, Format.TEXT).decode().split())
    assert tie.arithmetic in text
    assert f"us-gaap:{EPS}, {cited[0].location.file}, line {cited[0].location.line}" in text


def test_wrong_earnings_per_share_fail(draft):
    result = ask("is EPS right?", earnings(draft, "5.20"))
    assert (result.question.verdict, result.question.ties[0].holds) == ("violation", False)
    assert [finding.period for finding in result.findings] == [YEAR]


def test_earnings_per_share_that_nothing_ties_are_not_right(draft):
    answered = ask("is EPS right?", earnings(draft, shares=False)).question
    assert (answered.verdict, "Nothing ties" in answered.answer) == ("undecided", True)


def test_an_observation_is_mentioned_and_is_no_pass(draft):
    result = ask("is EPS right?", earnings(draft, "2.48"))
    assert (result.findings, len(result.observations)) == ([], 1)
    assert result.question.verdict == "undecided"
    assert "1 observation" in result.question.answer


@pytest.mark.parametrize(("east", "passes"), [(613_000, True), (452_000, False)])
def test_segments_pass_only_if_they_add_up(draft, east, passes):
    draft.role("Segments", "Disclosure")
    draft.cube("Segments", ["Revenues"], {SEGMENTS: ["ex:EastMember", "ex:WestMember"]})
    draft.fact("Revenues", 900_000, YEAR)
    draft.fact("Revenues", east, YEAR, {SEGMENTS: "ex:EastMember"})
    draft.fact("Revenues", 287_000, YEAR, {SEGMENTS: "ex:WestMember"})
    env = load(draft.write(), offline=True)
    assert (ask("do the segments add up?", env).question.verdict == "consistent") == passes
    [west] = [f for f in ask("revenue of the West segment", env).question.facts if f.asked]
    assert (west.value, west.dimensions) == ("287000", {SEGMENTS: "ex:WestMember"})


@pytest.mark.parametrize(
    ("question", "figures", "verdict"),
    [
        ("what was revenue?", [("64500000", "tied")], "undecided"),
        ("net income in fiscal 2024", [("4625000", "tied")], "undecided"),
        ("what was net income in the prior year?", [("4625000", "tied")], "undecided"),
        ("what were total current assets?", [("27770000", "finding")], "violation"),
    ],
)
def test_a_look_up_gives_the_figure_and_never_passes(question, figures, verdict):
    result = ask(question)
    assert (asked(result), result.question.verdict) == (figures, verdict)
    assert "What was checked" not in render(result, Format.TEXT).decode()


def test_a_look_up_says_which_line_it_took():
    answer = ask("how much cash do they have?").question.answer
    assert "8,315,000 USD" in answer
    assert '(us-gaap:CashAndCashEquivalentsAtCarryingValue), not "Cash, Cash Equiv' in answer


@pytest.mark.parametrize("edit", [{"value": "1"}, {"standing": "untied"}, {"period": "2020-01-01"}])
def test_a_tampered_fact_does_not_verify(edit):
    report = ask("what was revenue?").model_dump(mode="json")
    report["question"]["facts"][0].update(edit)
    [fault] = verified(example(), AuditResult.model_validate(report)).faults
    assert "cited fact [1] differs" in fault.reason


@pytest.mark.parametrize("name", ["first-edition-words", "first-edition-model"])
def test_an_answer_of_the_first_edition_verifies(name, run):
    assert run("verify", Path(__file__).parent / "saved" / f"{name}.json", EXAMPLE).returncode == 0


def test_an_answer_of_the_first_edition_replays(run):
    saved = Path(__file__).parent / "saved" / "first-edition-model.json"
    old = json.loads(saved.read_text())["question"]
    new = json.loads(run("ask", EXAMPLE, old["text"], "--replay", saved, "--format", "json").stdout)
    assert {name: new["question"][name] for name in old} == old


def test_what_changed_gives_movements_and_revisions(tmp_path, monkeypatch, run):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(tmp_path / "taxonomy"))
    company, saved = Company(tmp_path), tmp_path / "answer.json"
    earlier = company.annual(2024).write()
    draft = company.annual(2025, last_year=POSITION | {"Cash": 3304}).write()
    question = "what changed since last year?"

    alone = ask(question, load(draft, offline=True)).question
    assert alone.verdict == "undecided"
    assert "Compared: 2025-12-31 with 2024-12-31" in alone.answer
    assert "Revisions of earlier filings were not checked" in alone.answer
    moved = {alone.facts[m.fact - 1].concept: (m.change, m.percent) for m in alone.movements}
    assert moved == {"us-gaap:Cash": ("826", "25"), "us-gaap:Assets": ("826", "11.4")}

    done = run("ask", draft, question, "--previous", earlier, "--format", "json", "-o", saved)
    report = json.loads(saved.read_text())
    assert (done.returncode, [f["rule"] for f in report["findings"]]) == (1, ["TIE-HISTORY.1"])
    assert "2 as filed before, 0 not compared, 2 revised" in report["question"]["answer"]
    assert run("verify", saved, draft).returncode == 0


def test_a_closing_balance_that_the_tie_out_passes_over_is_no_pass(shared):
    env = load(shared / "filings" / "series" / "nvda-20221030.zip", offline=True)
    question = "does equity roll forward?"
    assert ask(question, env).question.verdict == "consistent"
    totals = env.numbers_of("us-gaap:StockholdersEquity", ())
    [closing] = (fact for fact in totals if str(fact.period) == "2021-10-31")
    wrong = [tag._replace(value=Decimal(28_557_600_000)) for tag in env.duplicates(closing)]
    assert ask(question, env.edited(wrong)).question.verdict == "violation"


def test_last_quarter_is_taken_from_the_earlier_filing(shared):
    series = shared / "filings" / "series"
    env = load(series / "nvda-20221030.zip", True, [str(series / "nvda-20220731.zip")])
    answered = ask("how did revenue change since last quarter?", env).question
    [movement] = answered.movements
    before = answered.facts[movement.earlier - 1]
    assert (movement.change, before.period) == ("-773000000", "2022-05-02/2022-07-31")
    assert before.filing == env.history.filings[0].sha256
    assert asked(ask("Data Center revenue in Q3 2023", env)) == [("3833000000", "tied")]
