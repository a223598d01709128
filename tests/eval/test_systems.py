"""Scripts stand in for models here. None is a language model."""

import json
from pathlib import Path

import pytest
from support import finmr, scripts
from support.endpoint import COMPLETION_TOKENS, KEY, PROMPT_TOKENS, serving
from support.finmr import read, save, scores

from auditflow.errors import AuditError, UsageError


@pytest.fixture
def server(monkeypatch, dataset):
    save(dataset, finmr.rows()[:3])
    with serving(monkeypatch) as server:
        yield server


def by_system(*arguments):
    return {entry["system"].split()[0]: entry for entry in scores("run", *arguments)["systems"]}


def test_with_no_model_only_the_checkers_matter(dataset):
    systems = by_system(dataset, "--system", "all", "-o", "out")
    accuracy = {name: entry["joint_accuracy"] for name, entry in systems.items()}
    assert accuracy.pop("no-checkers") < 5 / 6
    others = ("full", "no-gates", "no-fusion", "one-junior", "one-round", "rules")
    assert accuracy == dict.fromkeys(others, 5 / 6)
    assert scores("score", "out")["systems"] == list(systems.values())


def test_feedback_and_a_second_junior_count_when_the_policy_errs(dataset):
    save(dataset, [finmr.row(n, "0126", finmr.assets(n), n, 900) for n in range(1000, 1024)])
    systems = by_system(dataset, "--system", "full,one-round,one-junior", "--error-rate", 0.6)
    assert systems["one-round"]["answered"] < systems["full"]["answered"]
    assert systems["one-junior"]["answered"] < systems["full"]["answered"]
    assert systems["full"]["answered_accuracy"] == 1
    assert "not a model" in " ".join(systems["full"]["notes"])


def test_a_model_drives_the_team_and_its_tokens_are_counted(dataset, server):
    server.scripts["m"] = scripts.competent
    result = scores("run", dataset, "--model", "m")
    replies = sum(not chat.is_probe for chat in server.chats)
    assert (result["system"], result["joint_accuracy"], result["failures"]) == ("full (m)", 1, 0)
    assert result["input_tokens"] == replies * PROMPT_TOKENS > 0
    assert result["output_tokens"] == replies * COMPLETION_TOKENS


def test_nothing_takes_over_from_a_failing_model(dataset, server):
    server.scripts["m"] = scripts.only_talks
    result = scores("run", dataset, "--model", "m", "-o", "out")
    assert (result["verdict_accuracy"], result["failures"]) == (0, 3)
    assert "it called no tool" in " ".join(result["notes"])
    server.scripts["m"] = scripts.competent
    assert scores("run", dataset, "--model", "m", "-o", "out")["failures"] == 3
    again = scores("run", dataset, "--model", "m", "-o", "out", "--retry-failures")
    assert (again["joint_accuracy"], again["failures"]) == (1, 0)


def test_a_model_alone_gets_the_raw_text_and_no_tools(dataset, server):
    def negates(chat):
        found = "-1284" in chat.messages[0]["content"]
        return '{"extracted_value": "-1,284", "calculated_value": "1,284"}' if found else "Hm."

    server.scripts["m"] = server.probe = negates
    result = scores("run", dataset, "--model", "m", "--system", "model-alone", "-o", "out")
    assert (result["joint_accuracy"], result["ser"], result["failures"]) == (1 / 3, 2 / 3, 2)
    asked = {chat.messages[0]["content"] for chat in server.chats}
    assert asked > {json.loads(row["query"]) for row in read(dataset)}
    assert not any("tools" in chat.body for chat in server.chats)
    assert scores("score", "out/predictions.jsonl", "--dataset", dataset)["ser"] == 2 / 3


def test_a_wrong_set_up_is_no_failure_of_the_model(dataset, server):
    with pytest.raises(AuditError, match="refused the model"):
        scores("run", dataset, "--model", "unknown", "-o", "out")
    assert len(read(Path("out/log.jsonl"))) == 1
    assert KEY not in Path("out/log.jsonl").read_text()
    with pytest.raises(UsageError, match="needs a model"):
        scores("run", dataset, "--system", "model-alone")
