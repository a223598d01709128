import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support.draft import BEFORE, NOW
from support.finmr import evaluate, read, scores

from auditflow.errors import UsageError
from auditflow.eval.query import SECTION_LIMIT, split


def build(filings, expected, output, *options):
    folders = ("--filings", filings, "--expected", expected)
    evaluate("build", *folders, "--output", output, "--offline", *options)
    return output


@pytest.fixture
def folder(draft, tmp_path, monkeypatch):
    """Assets are wrong, and liabilities are off by one."""
    monkeypatch.chdir(tmp_path)
    draft.calculation("BalanceSheet", "Assets", ["Cash", "Land"])
    draft.calculation("BalanceSheet", "Liabilities", ["Loans", "Taxes"])
    now = {"Cash": 400, "Land": 500, "Assets": 1000, "Loans": 20, "Taxes": 30, "Liabilities": 51}
    for concept, value in now.items():
        draft.fact(concept, value, NOW)
        draft.fact(concept, 2 * value, BEFORE)
    draft.write()
    reference(tmp_path, "1000.0", "900")
    return tmp_path


def reference(folder, reported, expected):
    finding = {"rule": "DQC.US.0126.9590", "concept": "us-gaap:Assets", "period": NOW}
    finding |= {"dimensions": {}, "reported": reported, "expected": expected}
    (folder / "filing.json").write_text(json.dumps({"findings": [finding]}))


def test_a_violation_comes_with_a_near_miss(folder):
    rows = read(build(folder, folder, Path("set.jsonl")))
    assert {row["verdict"]: json.loads(row["answer"]) for row in rows} == {
        "violation": {"extracted_value": "1,000", "calculated_value": "900"},
        "consistent": {"extracted_value": "51", "calculated_value": "50"},
    }
    assert {json.loads(row["dqc_id"]) for row in rows} == {"DQC_US_0126"}
    assert not any("dei:" in row["query"] for row in rows)
    result = scores("run", "set.jsonl")
    assert result["joint_accuracy"] == 1
    assert "It is not FinMR" in result["notes"][0]


def test_the_gold_is_the_references_even_where_we_disagree(folder):
    reference(folder, "1000", "777")
    assert scores("run", build(folder, folder, "set.parquet"))["cer"] == 0.5


def test_results_for_another_filing_are_refused(folder):
    reference(folder, "5", "777")
    with pytest.raises(UsageError, match="these very filings"):
        build(folder, folder, "set.jsonl")


def test_each_damage_keeps_the_gold_of_the_sound_filing(folder):
    rows = read(build(folder, folder, Path("set.jsonl"), "--variant", "damaged"))
    kinds = ("none", "cut", "dropped addend", "conflicting duplicate")
    assert Counter(row["damage"] for row in rows) == dict.fromkeys(kinds, 2)
    assert (len({row["query"] for row in rows}), len({row["answer"] for row in rows})) == (8, 2)
    assert rows == read(build(folder, folder, Path("again.jsonl"), "--variant", "damaged"))


def test_sets_from_real_filings(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("tol-fy-2023", "uamy-q1-2024"):
        shutil.copy(shared / "planted" / f"{name}.json", tmp_path)
    whole = build(shared / "planted", tmp_path, Path("whole.jsonl"))
    verdicts = Counter(row["verdict"] for row in read(whole))
    assert verdicts["violation"] >= verdicts["consistent"] > 20
    result = scores("run", whole)
    assert (result["joint_accuracy"], list(result["by_rule"])) == (1, ["0015", "0117", "0126"])

    cut = build(shared / "planted", tmp_path, Path("cut.jsonl"), "--variant", "cut")
    sections = [text for row in read(cut) for text in split(json.loads(row["query"]))[0].values()]
    assert max(map(len, sections)) == SECTION_LIMIT
    result = scores("run", cut)
    assert result["survived"] < result["cases"]
    assert result["survived_answered"] >= 0.95
    assert result["answered_accuracy"] >= 0.98
