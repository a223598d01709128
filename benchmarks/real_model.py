"""How often a real model finishes a case by itself, how fast, and whether a finding changes.

    python benchmarks/real_model.py MODEL FILING... [--record FOLDER]

The model is at OPENAI_BASE_URL, which needs no key; `example` is the packaged filing. With
`--record tests/agents/recorded`, the server's replies are saved for the tests to replay.
"""

import argparse
import json
import os
import time
from pathlib import Path
from statistics import median

import httpx
import pytest
from common import print_table
from support import endpoint
from support.cases import substance

import auditflow
from auditflow.audit import EXAMPLE


def driven(model, path, address):
    """The audit, the seconds of each case, and each exchange with the server."""
    seconds, exchanges = [], []

    def forward(chat):
        started = time.monotonic()
        response = httpx.post(f"{address}/chat/completions", json=chat.body, timeout=None)
        if not chat.is_probe:
            seconds.extend([0] * (chat.role == "compliance" and chat.turn == 0))
            seconds[-1] += time.monotonic() - started
        exchanges.append({"to": chat.name, "completion": response.json()})
        return endpoint.Http(response.status_code, response.content)

    with pytest.MonkeyPatch.context() as patch, endpoint.serving(patch) as server:
        server.scripts[model] = server.probe = forward
        models = auditflow.Models(model, concurrency=1, max_seconds=86_400)
        return auditflow.audit(path, offline=True, model=models), seconds, exchanges


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model")
    parser.add_argument("filings", nargs="+", type=Path)
    parser.add_argument("--record", type=Path)
    args = parser.parse_args()
    rows, times, openings = [], [], []
    for filing in args.filings:
        path = EXAMPLE if filing.name == "example" else filing
        result, seconds, exchanges = driven(args.model, path, os.environ["OPENAI_BASE_URL"])
        default = auditflow.audit(path, offline=True)
        cases = [*result.findings, *result.observations]
        is_same = substance(cases) == substance([*default.findings, *default.observations])
        finished = sum(not any(o.model_failure for o in case.auditors) for case in cases)
        at_once = sum(case.rounds == 1 for case in cases)
        tokens = result.usage.prompt_tokens, result.usage.completion_tokens
        rows.append([filing.stem, len(cases), finished, at_once, is_same, *tokens])
        times += seconds
        firsts = (each["completion"] for each in exchanges if each["to"].endswith(" 0"))
        openings += [completion["usage"]["prompt_tokens"] for completion in firsts]
        if args.record:
            lines = "".join(json.dumps(exchange) + "\n" for exchange in exchanges)
            (args.record / f"{filing.stem}.jsonl").write_text(lines)
    print_table(["Filing", "Cases", "Finished", "In one round", "Same", "Tokens in", "Out"], rows)
    print(f"Seconds a case: median {median(times):.0f}, longest {max(times):.0f}")
    print(f"Opening prompts: {min(openings)} to {max(openings)} tokens")


if __name__ == "__main__":
    main()
