import json
from functools import cache

import pytest
from support import scripts

from auditflow import AuditError, Models
from auditflow.agents.models.session import connect
from auditflow.agents.questions.inquiry import Inquiry
from auditflow.agents.verify.report import verify_report
from auditflow.audit import EXAMPLE, load, report_on


@cache
def example():
    return load(EXAMPLE, offline=True)


def ask(question, session=None):
    inquiry = Inquiry.of(example(), question, session)
    return inquiry.answered(report_on(example(), *inquiry.plan(), session and session.team()))


@pytest.mark.parametrize(
    ("question", "verdict", "rules"),
    [
        ("does the cash flow statement add up?", "consistent", []),
        ("Does the balance sheet balance?", "violation", ["0126"]),
        ("did the balance sheet foot in 2024?", "violation", ["0126"]),
        ("did the balance sheet foot in 2001?", "undecided", []),
        ("Are total current assets right?", "violation", ["0126"]),
        ("any negative values?", "violation", ["0015"]),
        ("does rule 117 pass?", "violation", ["0117"]),
        ("is anything wrong?", "violation", ["0015", "0117", "0126"]),
    ],
)
def test_a_question_is_answered_from_the_checks_that_it_means(question, verdict, rules):
    result = ask(question)
    assert result.question.verdict == verdict
    assert [finding.case.rule for finding in result.findings] == rules
    assert ("Outside this question" in result.question.answer) == (len(rules) < 3)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("who is the auditor?", "names no statement"),
        ("does the pension note add up?", "no note's title"),
        ("does rule 9999 pass?", "no rule 9999"),
        (" ", "ask a question"),
    ],
)
def test_a_question_that_is_not_understood_gets_no_answer(question, cause):
    with pytest.raises(AuditError, match=cause):
        ask(question)


def choosing(choice):
    def script(chat):
        is_question = chat.tools == ["choose_checks"]
        return [("choose_checks", choice)] if is_question else scripts.competent(chat)

    return script


def ask_model(endpoint, question, choice):
    endpoint.scripts["m"] = choosing(choice)
    with connect(Models("m")) as session:
        return ask(question, session)


def test_a_model_reads_a_question_that_names_nothing(endpoint):
    result = ask_model(endpoint, "do the products explain the top line?", {"rules": ["0117"]})
    [finding] = result.findings
    assert (finding.case.rule, finding.auditors[0].model) == ("0117", "m")
    assert verify_report(example(), result).faults == []


@pytest.mark.parametrize("choice", [{"rules": ["0043"]}, {"statements": [999]}, "{"])
def test_a_model_cannot_steer_a_question_away_from_a_failed_check(endpoint, choice):
    result = ask_model(endpoint, "does the balance sheet add up?", choice)
    assert [finding.case.rule for finding in result.findings] == ["0126"]


def test_the_command_answers_and_replays(endpoint, run, tmp_path):
    endpoint.scripts["m"] = choosing({"rules": ["0117"]})
    asking, saved = ("ask", EXAMPLE, "is the top line right?"), tmp_path / "answer.json"
    assert run(*asking, "--model", "m", "--format", "json", "-o", saved).returncode == 1
    requests, replayed = len(endpoint.chats), run(*asking, "--replay", saved)
    assert json.loads(saved.read_text())["question"]["answer"] in " ".join(replayed.stdout.split())
    assert (replayed.returncode, len(endpoint.chats)) == (1, requests)
