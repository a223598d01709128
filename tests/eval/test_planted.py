"""Scripts stand in for models here. None is a language model."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest
from support import finmr, scripts, servers
from support.endpoint import serving
from support.finmr import evaluate, read, save, scores

from auditflow.audit import EXAMPLE, load
from auditflow.errors import UsageError
from auditflow.eval.planted.scores import Share

FILINGS = ("gpox-q3-2024", "conxu-q2-2024", "gevi-q1-2024", "nxmh-q3-2024")
STOPS = """
import os
seen = []
def solve(case):
    if seen and os.path.exists("stop"):
        raise KeyboardInterrupt
    seen.append(case.id)
"""
DOCS = Path(__file__).parents[2] / "docs" / "agents.md"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return tmp_path_factory.mktemp("sets") / "planted"


def plant(shared, folder, *options):
    zips = [shared / "filings" / f"{name}.zip" for name in FILINGS]
    return evaluate("plant", *zips, "--pairs", 1, "--offline", "-o", folder, *options)


@pytest.fixture
def planted(shared, built, tmp_path, monkeypatch):
    """A copy in another place, which must work as well."""
    if not built.exists():
        plant(shared, built)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return Path(shutil.copytree(built, "set"))


def test_a_set_is_balanced_split_by_filer_and_the_same_each_time(planted, shared):
    rows = read(planted / "cases.jsonl")
    kinds = {"none": 4, "scale": 1, "sign": 1, "swap": 1, "value": 1}
    assert Counter(row["slip"] for row in rows) == kinds
    assert len({(row["filer"], row["split"]) for row in rows}) == len(FILINGS)
    plant(shared, "again")
    for path in ("cases.jsonl", *(row["filing"] for row in rows)):
        assert Path("again", path).read_bytes() == (planted / path).read_bytes()
    with pytest.raises(UsageError, match="not empty"):
        plant(shared, "again")


def test_the_gold_is_the_one_number_in_which_a_copy_differs_from_its_filing(planted, shared):
    def facts(path):
        return load(path, offline=True).filing.facts

    filed = [facts(shared / "filings" / f"{name}.zip") for name in FILINGS]
    for row in read(planted / "cases.jsonl"):
        copy = facts(planted / row["filing"])
        [original] = [each for each in filed if each[0].entity == copy[0].entity]
        pairs = zip(original, copy, strict=True)
        changes = [(a.concept, a.value, b.value) for a, b in pairs if a.value != b.value]
        if row["slip"] == "none":
            assert (changes, row["answer"]["verdict"]) == ([], "consistent")
            continue
        cell, right = row["cells"][row["answer"]["cell"]], row["answer"]["calculated_value"]
        assert (cell["concept"], Decimal(right), Decimal(cell["value"])) in changes
        assert {concept for concept, _, _ in changes} == {cell["concept"]}
        assert f"|{cell['value']}" in row["query"]


def test_a_statement_that_the_reference_finds_wrong_is_left_out(planted, shared):
    def statements(folder):
        return {row["statement"] for row in read(Path(folder, "cases.jsonl"))}

    row = next(row for row in read(planted / "cases.jsonl") if row["slip"] == "none")
    figure = next(iter(row["cells"].values()))
    finding = {"rule": "DQC.US.0084.9298", "reported": figure["value"], **figure}
    Path("expected").mkdir()
    for name in FILINGS:
        Path("expected", f"{name}.json").write_text(json.dumps({"findings": [finding]}))
    plant(shared, "sound", "--expected", "expected")
    assert statements("sound") and row["statement"] not in statements("sound")


def test_a_filing_without_the_references_findings_is_named(shared, run, tmp_path):
    filing, options = shared / "filings" / f"{FILINGS[0]}.zip", ("--offline", "--pairs", 1)
    done = run("eval", "plant", filing, "--expected", tmp_path, *options, "-o", tmp_path / "set")
    assert (done.returncode, f"there is no {tmp_path / FILINGS[0]}.json" in done.stderr) == (
        0,
        True,
    )


def test_the_team_names_figure_and_value_and_baselines_stand_beside_it(planted):
    full, rules = scores("run", planted, "--system", "full,rules", "-o", "out")["systems"]
    assert full["value"]["count"] > max(
        guess["value"]["count"] for guess in full["baselines"].values()
    )
    assert full["joint"]["count"] > rules["joint"]["count"]
    sound = full["baselines"]["always sound"]
    assert [sound[name]["rate"] for name in ("verdict", "caught", "false_alarms")] == [0.5, 0, 0]
    assert "| baseline: drops a minus sign | 8 |" in Path("out/scores.md").read_text()
    assert scores("score", "out")["systems"] == [full, rules]
    again = scores("score", "out/full/predictions.jsonl", "--dataset", planted)
    assert (again["joint"], again["baselines"]) == (full["joint"], full["baselines"])


def test_an_answer_needs_the_verdict_then_the_figure_then_the_value(planted):
    rows = read(planted / "cases.jsonl")
    right = [{"id": row["id"], **row["answer"]} for row in rows]
    assert scores("score", save(Path("p"), right), "--dataset", planted)["joint"]["rate"] == 1
    slips = [answer for answer in right if answer["cell"]]
    slips[0]["verdict"], slips[1]["cell"], slips[2]["calculated_value"] = "undecided", "Z9", "7"
    slips[3] |= {"cell": f" {slips[3]['cell'].lower()}"}
    next(answer for answer in right if not answer["cell"])["verdict"] = "violation"
    result = scores("score", save(Path("p"), right), "--dataset", planted)
    names = ("verdict", "joint", "caught", "figure", "value", "false_alarms")
    assert [result[name]["count"] for name in names] == [6, 4, 3, 2, 1, 1]


def test_a_prediction_that_is_missing_or_unreadable_is_a_failure(planted):
    rows = [{"id": row["id"], **row["answer"]} for row in read(planted / "cases.jsonl")]
    rows[0]["verdict"], rows[1]["verdict"] = rows[0]["verdict"].title(), "fine"
    result = scores("score", save(Path("p"), rows[:-1]), "--dataset", planted)
    assert (result["joint"]["count"], result["failures"]) == (6, 2)


def test_an_interrupted_run_is_not_scored_as_a_whole_one(dataset, run):
    Path("stops.py").write_text(STOPS)
    options = "eval", "run", dataset, "--sample", 3, "--system", "stops:solve", "-o", "out"
    Path("stop").touch()
    assert run(*options).returncode != 0
    assert "unfinished: 2 more cases" in " ".join(scores("score", "out")["notes"])
    Path("stop").unlink()
    assert run(*options).returncode == 0
    assert "unfinished" not in " ".join(scores("score", "out")["notes"])


def test_an_interval_is_wilsons():
    assert Share.among([True] * 30).interval == (0.8865, 1)
    assert Share.among([True] * 8 + [False] * 2).interval == (0.4902, 0.9433)


def test_a_sample_is_balanced_and_a_split_keeps_to_its_filers(planted):
    gold = save(Path("p"), [{"id": r["id"], **r["answer"]} for r in read(planted / "cases.jsonl")])
    for seed in range(3):
        sample = scores("score", gold, "--dataset", planted, "--sample", 4, "--seed", seed)
        assert (sample["caught"]["of"], sample["false_alarms"]["of"]) == (2, 2)
    sizes = Counter(row["split"] for row in read(planted / "cases.jsonl"))
    for split, size in sizes.items():
        assert scores("score", gold, "--dataset", planted, "--split", split)["cases"] == size


def test_a_model_is_asked_on_controls_too_and_alone_sees_only_the_question(planted, monkeypatch):
    def script(chat):
        answer = {"verdict": "consistent", "cell": None, "calculated_value": None}
        return [("answer", answer)] if "answer" in chat.tools else scripts.competent(chat)

    with serving(monkeypatch) as server:
        servers.as_ollama(server)
        server.scripts["m"] = script
        options = "--sample", 2, "--model", "m", "--system", "full,model-alone", "-o", "out"
        full, alone = scores("run", planted, *options)["systems"]
    assert all(record["input_tokens"] for record in read(Path("out/full/log.jsonl"))[1:])
    assert full["joint"] == scores("run", planted, "--sample", 2)["joint"]
    assert (alone["joint"]["count"], alone["failures"]) == (1, 0)
    asked = {chat.messages[1]["content"] for chat in server.chats if "answer" in chat.tools}
    assert len(asked) == 2 and asked < {row["query"] for row in read(planted / "cases.jsonl")}


def test_the_agent_of_the_docs_runs_as_they_say(planted):
    Path("my_agent.py").write_text(re.search(r"```python\n(.*?)```", DOCS.read_text(), re.S)[1])
    command = [Path(sys.executable).with_name("auditflow"), "eval", "run", planted, "--offline"]
    command += ["--system", "my_agent:audit", "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert (result["system"], result["failures"]) == ("my_agent:audit", 0)
    assert 0 < result["caught"]["count"] < 4  # some of the slips are in no total


AGENT = """
def solve(case):
    print("thinking")
    assert "check_rule" in str(case.tools)
    assert "there is no such tool" in case.call("approve")["error"]
    if case.rule != "0126":
        return {"0015": None}[case.rule]
    checked = case.call("check_rule", rule=case.rule, concept="Assets", period="2025-12-31")
    values = {"extracted_value": checked["fact"]["value"], "calculated_value": checked["expected"]}
    return values | {"verdict": checked["verdict"], "input_tokens": 5}
"""


def test_an_agent_answers_cases_in_finmrs_format_and_its_failures_count(dataset, run):
    Path("theirs.py").write_text(AGENT)
    save(dataset, [finmr.rows()[0], finmr.rows()[2], finmr.row(9, "0117", "No text.", 1, 2)])
    options = "eval", "run", dataset, "--offline", "--system", "theirs:solve", "-o", "out"
    result = json.loads(run(*options, "--format", "json").stdout)
    assert (result["joint_accuracy"], result["failures"], result["input_tokens"]) == (1 / 3, 2, 5)
    assert "what it returned was no answer" in " ".join(result["notes"])
    assert "it raised AssertionError" in " ".join(result["notes"])
    Path("theirs.py").write_text(AGENT + "# edited\n")
    assert "choose another --output" in run(*options).stderr


def test_an_agent_that_exits_fails_its_case_and_keeps_its_trail(dataset):
    Path("leaves.py").write_text("def solve(case):\n    case.call('list_periods')\n    exit(0)\n")
    result = scores("run", dataset, "--system", "leaves:solve", "--sample", 2, "-o", "out")
    assert result["failures"] == 2
    assert all(len(row["trails"]["agent"]) == 1 for row in read(Path("out/log.jsonl"))[1:])


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("absent:solve", "No module named 'absent'"),
        ("json:nothing", "no attribute"),
        ("json:__name__", "no plain function"),
    ],
)
def test_a_system_that_cannot_be_loaded_is_an_error(dataset, name, complaint):
    with pytest.raises(UsageError, match=complaint):
        scores("run", dataset, "--system", name)


def test_finmrs_scores_have_baselines_too(dataset):
    baselines = scores("run", dataset, "--system", "rules", "--rules", "0015")["baselines"]
    assert baselines["drops a minus sign"]["joint_accuracy"] == 1
    assert baselines["always consistent"]["joint_accuracy"] == 0


def test_a_filing_that_is_no_zip_is_named_and_left_out(run, tmp_path):
    (tmp_path / "broken.zip").write_text("no zip")
    done = run(
        "eval",
        "plant",
        tmp_path / "broken.zip",
        next(EXAMPLE.glob("*.htm")),
        "--offline",
        "-o",
        tmp_path / "set",
    )
    assert (done.returncode, done.stderr.count("is left out")) == (2, 2)
    assert "zip the filing" in done.stderr
