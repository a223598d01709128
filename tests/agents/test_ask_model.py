"""A model reads the words that `ask` does not know."""

import json

import pytest
from support import scripts
from support.asking import example
from support.verifying import verified

from auditflow import AuditError, Models
from auditflow.agents.models.connection import connect
from auditflow.agents.questions.inquiry import Inquiry
from auditflow.audit import EXAMPLE, report_on

TOOL = "read_question"


def choosing(choice):
    return lambda chat: [(TOOL, choice)] if chat.tools == [TOOL] else scripts.competent(chat)


def ask(endpoint, question, choice):
    endpoint.scripts["m"] = choosing(choice)
    with connect(Models("m")) as connection:
        inquiry = Inquiry.of(example(), question, connection)
        result = inquiry.answered(report_on(example(), *inquiry.plan(), connection.team()))
    assert verified(example(), result).faults == []
    return result


def test_a_model_names_a_line_in_plain_words(endpoint):
    choice = {"kind": "value", "lines": ["sales"]}
    answered = ask(endpoint, "how big was the top line?", choice).question
    assert [fact.value for fact in answered.facts if fact.asked] == ["64500000"]
    assert "rests on the model's reading of: top" in answered.answer


@pytest.mark.parametrize("amount", ["9.99", "two dollars"])
def test_a_model_cannot_explain_away_an_amount(endpoint, amount):
    choice = {"kind": "check", "lines": ["EPS"]}
    assert ask(endpoint, "is each holder's slice right?", choice).question.verdict == "consistent"
    answered = ask(endpoint, f"is each holder's slice {amount}?", choice).question
    assert (answered.verdict, "Not understood" in answered.answer) == ("undecided", True)


def test_a_model_chooses_a_kind_of_check(endpoint):
    choice = {"kind": "check", "check": "segments", "lines": ["revenue"]}
    [finding] = ask(endpoint, "do the pieces explain the top line?", choice).findings
    assert (finding.case.rule, finding.auditors[0].model) == ("0117", "m")


def test_the_prompt_is_short_and_only_its_end_varies(endpoint):
    for question in ("any red flags?", "anything fishy?"):
        ask(endpoint, question, {"kind": "check", "check": "ratios"})
    first, second = (chat.body for chat in endpoint.chats if chat.tools == [TOOL])
    assert (first["messages"][:-1], first["tools"]) == (second["messages"][:-1], second["tools"])
    assert len(json.dumps([first["messages"], first["tools"]])) < 2500  # about 700 tokens


def test_a_question_that_is_understood_is_not_sent(endpoint):
    assert ask(endpoint, "is EPS right?", {"kind": "value"}).question.verdict == "consistent"
    assert all(chat.tools != [TOOL] for chat in endpoint.chats)


@pytest.mark.parametrize(
    "choice",
    [
        {"kind": "check", "check": "roll_forward", "statement": "cash_flow_statement"},
        {"kind": "value", "lines": ["net income"]},
        {"kind": "other"},
        "{",
    ],
)
def test_a_model_cannot_steer_a_question_away_from_a_failed_check(endpoint, choice):
    result = ask(endpoint, "does the wretched balance sheet add up?", choice)
    assert [finding.case.rule for finding in result.findings] == ["0126", "0126"]


@pytest.mark.parametrize("choice", [{"kind": "check"}, {"kind": "check", "lines": ["pension"]}])
def test_words_that_the_model_does_not_explain_stay_unchecked(endpoint, choice):
    answered = ask(endpoint, "does the pension on the cash flow statement add up?", choice).question
    assert (answered.verdict, "not checked: pension" in answered.answer) == ("undecided", True)


def test_a_model_cannot_drop_the_year(endpoint):
    answered = ask(endpoint, "was it kosher in 2019?", {"kind": "check", "check": "sums"}).question
    assert (answered.verdict, answered.year) == ("undecided", 2019)


def test_an_exclusion_needs_a_models_reading_and_never_passes(endpoint):
    question = "does anything other than the balance sheet add up?"
    choice = {"kind": "check", "check": "sums", "statement": "cash_flow_statement"}
    answered = ask(endpoint, question, choice).question
    assert (answered.statements, answered.verdict) == (["Statements of Cash Flows"], "undecided")
    with pytest.raises(AuditError, match="leave things out"):
        ask(endpoint, question, "{")


def test_the_command_answers_and_replays(endpoint, run, tmp_path):
    endpoint.scripts["m"] = choosing({"kind": "check", "lines": ["revenue"]})
    asking, saved = ("ask", EXAMPLE, "is the top line right?"), tmp_path / "answer.json"
    assert run(*asking, "--model", "m", "--format", "json", "-o", saved).returncode == 1
    requests, replayed = len(endpoint.chats), run(*asking, "--replay", saved)
    assert json.loads(saved.read_text())["question"]["answer"] in " ".join(replayed.stdout.split())
    assert (replayed.returncode, len(endpoint.chats)) == (1, requests)
