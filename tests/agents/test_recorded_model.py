"""SmolLM3-3B's replies, as Ollama sent them, replayed through the SDK, the gates and the senior.

`benchmarks/real_model.py --record` makes them anew.
"""

import json
from pathlib import Path

import jsonschema
import pytest
from support.cases import substance
from support.endpoint import Http

import auditflow
from auditflow.agents.replay import TeamReplay
from auditflow.audit import EXAMPLE, load
from auditflow.environment.facts import grouped_by
from auditflow.verification.report import verify_report

RECORDED = Path(__file__).parent / "recorded"


@pytest.mark.parametrize("recording", sorted(RECORDED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_real_model_finishes_its_cases_and_changes_no_finding(recording, endpoint, request):
    path = EXAMPLE
    if recording.stem != "example":
        path = request.getfixturevalue("shared") / "filings" / f"{recording.stem}.zip"
    due = grouped_by(map(json.loads, recording.read_text().splitlines()), lambda each: each["to"])

    def replay(chat):
        completion = due[chat.name].pop(0)["completion"]
        # The server could have given this reply to today's request too.
        jsonschema.validate(json.loads(completion["choices"][0]["message"]["content"]), chat.schema)
        return Http(200, json.dumps(completion).encode())

    endpoint.scripts["smollm3"] = endpoint.probe = replay
    result = auditflow.audit(path, offline=True, model="smollm3")
    default = auditflow.audit(path, offline=True)
    cases = [*result.findings, *result.observations]
    assert substance(cases) == substance([*default.findings, *default.observations])
    assert (result.usage.fallbacks, any(due.values())) == (0, False)
    assert any(opinion.account for case in cases for opinion in case.auditors)
    assert verify_report(load(path, offline=True), result, TeamReplay.of(result)).exit_status == 0
