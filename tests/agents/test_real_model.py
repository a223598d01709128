"""Opt-in: set AUDITFLOW_TEST_MODEL_PYTHON to a Python that has torch and transformers."""

import json
import os
import subprocess
import threading
from pathlib import Path

import pytest
from support.cases import substance

import auditflow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PYTHON = os.environ.get("AUDITFLOW_TEST_MODEL_PYTHON")
PROGRAM = Path(__file__).parents[1] / "support" / "small_model.py"


@pytest.mark.skipif(not PYTHON, reason="opt-in: set AUDITFLOW_TEST_MODEL_PYTHON")
def test_a_real_small_model_changes_no_finding(shared, endpoint):
    filing, pipes = shared / "filings" / "conxu-q2-2024.zip", subprocess.PIPE
    with subprocess.Popen([PYTHON, PROGRAM, MODEL], stdin=pipes, stdout=pipes, text=True) as model:
        one_at_a_time = threading.Lock()

        def generate(chat):
            with one_at_a_time:
                print(json.dumps(chat.body), file=model.stdin, flush=True)
                return json.loads(model.stdout.readline())

        endpoint.scripts[MODEL] = generate
        models = auditflow.Models(MODEL, timeout=1800, max_seconds=3600)
        result = auditflow.audit(filing, rules="core", model=models)
    default = auditflow.audit(filing, rules="core")
    assert default.findings
    assert substance(result.findings) == substance(default.findings)
    replies = [s.result for f in result.findings for s in f.trail if s.tool == "model_reply"]
    print(*(reply["text"] for reply in replies), *result.warnings, sep="\n")
    assert replies
    assert all(reply["text"] and not reply["failure"] for reply in replies)
