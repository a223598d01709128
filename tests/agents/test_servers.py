"""Each kind of server gets requests that it takes. Scripts stand in for its models."""

import json
import threading
from itertools import pairwise

import pytest
from support import scripts, servers
from support.cases import substance
from support.endpoint import KEY, Http, error

import auditflow
from auditflow import AuditError, Models
from auditflow.audit import EXAMPLE


@pytest.fixture
def audit(endpoint):
    def audit(script=scripts.competent, rules="core", **options):
        endpoint.scripts["m"] = script
        result = auditflow.audit(EXAMPLE, rules=rules, model=Models("m", **options))
        assert substance(result.findings) == substance(
            auditflow.audit(EXAMPLE, rules=rules).findings
        )
        return result

    return audit


def on_cases(endpoint):
    return [chat for chat in endpoint.chats if not chat.is_probe]


def test_ollama_gets_a_schema_and_a_cap_that_it_heeds(audit, endpoint):
    servers.as_ollama(endpoint)
    assert audit().usage.fallbacks == 0
    for chat in endpoint.chats:
        assert chat.schema and "tools" not in chat.body
        assert (chat.body["max_tokens"], chat.body["temperature"]) == (300, 0)
        assert all(one["role"] != two["role"] for one, two in pairwise(chat.messages))


def test_the_schema_offers_a_report_only_once_the_gate_would_admit_it(audit, endpoint):
    servers.as_ollama(endpoint)
    audit(scripts.slips_once, "0117")
    assert [chat.tools for chat in on_cases(endpoint) if chat.role == "compliance"] == [
        ["describe_rule", "describe_concept", "check_rule"],
        ["describe_concept", "check_rule"],
        ["describe_concept", "report"],
        ["describe_concept", "check_rule"],
        ["describe_concept", "report"],
    ]


def test_opening_prompts_are_short_and_share_their_start(endpoint, shared):
    servers.as_ollama(endpoint)
    endpoint.scripts["m"] = scripts.competent
    result = auditflow.audit(shared / "planted" / "fflo-q2-2024.zip", offline=True, model="m")
    openings = [chat.messages for chat in on_cases(endpoint) if chat.turn == 0]
    assert (len(openings) > 100, result.usage.fallbacks) == (True, 0)
    # No token is shorter than a character.
    assert max(sum(len(message["content"]) for message in chat) for chat in openings) < 1000
    assert len({chat[0]["content"].partition("\n")[0] for chat in openings}) == 1
    assert len({chat[0]["content"] for chat in openings}) <= 6
    assert max(len(chat.messages[-1]["content"]) for chat in on_cases(endpoint)) < 500


@pytest.mark.parametrize(
    ("is_ollama", "options", "most"),
    [(False, {"concurrency": 1}, 1), (False, {"concurrency": 3}, 3), (True, {}, 1)],
)
def test_no_more_requests_are_open_than_allowed(audit, endpoint, is_ollama, options, most):
    lock, crowded, counts = threading.Lock(), threading.Event(), [0]

    def lingers(chat):
        with lock:
            counts.append(counts[-1] + 1)
            if counts[-1] > most:
                crowded.set()
        crowded.wait(0.3 * (chat.turn == 0))  # for a request too many to arrive
        with lock:
            counts.append(counts[-1] - 1)
        return scripts.competent(chat)

    if is_ollama:
        servers.as_ollama(endpoint)
    assert audit(lingers, **options).usage.fallbacks == 0
    assert max(counts) <= most


def test_one_request_at_a_time_keeps_to_one_conversation(audit, endpoint):
    audit(concurrency=1)
    speakers = [(chat.case["rule"], chat.role) for chat in on_cases(endpoint)]
    assert sum(one != two for one, two in pairwise(speakers)) == len(set(speakers)) - 1 == 5


def rambles(chat):
    return scripts.competent(chat, explanation="It is wrong. " * 200)


def test_a_cut_reply_is_reported_as_one(audit, endpoint):
    servers.as_ollama(endpoint)
    result = audit(rambles, "0117")
    reasons = {opinion.model_failure for opinion in result.findings[0].auditors}
    assert reasons == {"its reply was cut off after 300 tokens"}
    assert result.usage.cut_replies == 6
    assert any("cut off" in w and "--max-reply-tokens" in w for w in result.warnings)
    assert audit(rambles, "0117", max_reply_tokens=1000).usage.cut_replies == 0


def test_a_model_that_is_told_of_the_cut_can_mend_it(audit, endpoint):
    def learns(chat):
        is_told = "was cut off" in chat.messages[-1]["content"]
        return scripts.competent(chat) if is_told else rambles(chat)

    servers.as_ollama(endpoint)
    usage = audit(learns, "0117").usage
    assert (usage.cut_replies, usage.fallbacks) == (2, 0)


def test_a_local_model_that_reasons_gets_room_for_it(audit, endpoint):
    servers.as_ollama(endpoint, reasoning=900)
    usage = audit().usage
    assert (usage.cut_replies, usage.fallbacks) == (0, 0)
    assert all(chat.schema for chat in endpoint.chats)


def test_a_server_that_is_still_loading_gets_a_schema_afterwards(audit, endpoint):
    servers.as_ollama(endpoint)
    endpoint.refusal = lambda body: error(503, "Loading model") if len(endpoint.chats) < 4 else None
    assert audit().usage.fallbacks == 0
    assert all(chat.schema for chat in endpoint.chats)


@pytest.mark.parametrize("schemas", [True, False])
def test_openais_reasoning_models_start(audit, endpoint, schemas):
    servers.as_reasoning_model(endpoint, schemas)
    assert audit().usage.fallbacks == 0
    for chat in on_cases(endpoint):
        assert not endpoint.refusal(chat.body)
        assert (bool(chat.schema), chat.body["max_completion_tokens"]) == (schemas, 4096)


def test_a_server_that_refuses_a_required_call_gets_a_free_one(audit, endpoint):
    refusal = error(400, "tool_choice 'required' is not supported")
    endpoint.refusal = lambda body: refusal if "tool_choice" in body else None
    assert audit().usage.fallbacks == 0


def test_a_model_that_takes_neither_schema_nor_tools_is_an_error(audit, endpoint):
    endpoint.refusal = lambda body: error(400, "m does not support tools")
    with pytest.raises(AuditError, match="does not support tools"):
        audit()


@pytest.mark.parametrize(
    ("variable", "path"),
    [
        ("AZURE_OPENAI_ENDPOINT", "/"),
        ("OPENAI_BASE_URL", "/openai/v1/"),
        (
            "OPENAI_BASE_URL",
            "/openai/deployments/m/chat/completions?api-version=2025-01-01-preview",
        ),
    ],
)
def test_azure_starts_with_each_address_that_its_portal_shows(
    audit, endpoint, monkeypatch, variable, path
):
    servers.as_azure(endpoint)
    key = "AZURE_OPENAI_API_KEY" if "AZURE" in variable else "OPENAI_API_KEY"
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv(variable, endpoint.url.removesuffix("/v1") + path)
    monkeypatch.setenv(key, KEY)
    assert audit().usage.fallbacks == 0
    monkeypatch.setenv(key, "another")
    with pytest.raises(AuditError, match=f"refused the key .HTTP 401.; check {key}"):
        audit()


FILTERED = {"choices": [{"message": {"role": "assistant"}, "finish_reason": "content_filter"}]}


@pytest.mark.parametrize(
    "answer",
    [
        error(400, "It was filtered", code="content_filter"),
        Http(200, json.dumps(FILTERED).encode()),
    ],
)
def test_a_content_filter_is_named(audit, answer):
    [finding] = audit(lambda chat: answer, "0117").findings
    assert all("content filter" in opinion.model_failure for opinion in finding.auditors)
