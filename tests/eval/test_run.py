import hashlib
import json
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest
from support import finmr
from support.draft import NOW
from support.finmr import evaluate, read, save, scores
from support.publisher import publisher

from auditflow.errors import UsageError


def test_one_command_gives_scores_predictions_tables_and_plots(dataset, run):
    done = run("eval", "run", dataset, "--offline", "--format", "json", "-o", "out")
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["joint_accuracy"] == result["verdict_accuracy"] == result["acc"] == 5 / 6
    assert (result["eer"], result["answered"], result["answered_accuracy"]) == (1 / 6, 5, 1)
    assert result["by_rule"]["0015"]["joint_accuracy"] == 0.5
    assert result["undecided"] == {"the fact asked for is not in the text": 1}
    assert "dqc_id" in " ".join(result["notes"])
    predictions = read(Path("out/predictions.jsonl"))
    assert predictions[0] == {"id": 0, "extracted_value": "-1284", "calculated_value": "1284"}
    assert predictions[5] == {"id": 5, "extracted_value": "0", "calculated_value": "0"}
    assert "| full | all | 6 | 83.33 [" in Path("out/scores.md").read_text()
    assert r"dqc\_id" in Path("out/scores.tex").read_text()
    for plot in ("accuracy", "reliability", "coverage"):
        assert Path(f"out/{plot}.png").read_bytes().startswith(b"\x89PNG")


def test_parquet_and_plain_jsonl_give_the_same(dataset):
    rows = [{"verdict": None} | row for row in finmr.rows()]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), "cases.parquet")
    columns = ("query", "dqc_id", "answer")
    plain = [json.dumps(row | {c: json.loads(row[c]) for c in columns}) for row in rows]
    Path("plain.jsonl").write_bytes(("\ufeff" + "\r\n\r\n".join(plain)).encode())
    for name in ("cases.parquet", "plain.jsonl"):
        assert scores("run", name)["joint_accuracy"] == 5 / 6


def test_the_answers_are_never_read(dataset):
    evaluate("run", dataset, "--offline", "-o", "seen")
    save(dataset, [row | {"answer": None, "verdict": None} for row in finmr.rows()])
    assert evaluate("run", dataset, "--offline", "-o", "blind") == ""
    assert read(Path("blind/predictions.jsonl")) == read(Path("seen/predictions.jsonl"))


def test_subsets(dataset):
    def ids(*options):
        evaluate("run", dataset, "--offline", "-o", "out", "--system", "rules", *options)
        return [row["id"] for row in read(Path("out/predictions.jsonl"))]

    Path("ids.txt").write_bytes(b"\xef\xbb\xbf4\r\n\r\n 1 \r\n")
    assert ids("--rules", "0126") == [2, 3, 4]
    assert ids("--ids", "ids.txt") == [1, 4]
    assert ids("--sample", 3, "--seed", 1) == ids("--sample", 3, "--seed", 1) != ids("--sample", 3)
    assert len(ids("--sample", 3)) == 3
    Path("ids.txt").write_text("77\n")
    with pytest.raises(UsageError, match="no case '77'"):
        ids("--ids", "ids.txt")


def test_a_run_resumes_where_its_log_stops(dataset):
    first = scores("run", dataset, "-o", "out")
    log = Path("out/log.jsonl")
    header, one, two, three, *_ = log.read_text().splitlines(keepends=True)
    log.write_text(header + one + two + three[:40])
    again = scores("run", dataset, "-o", "out")
    assert log.read_text().startswith(header + one + two)
    assert [record.get("id") for record in read(log)] == [None, 0, 1, 2, 3, 4, 5]
    assert again | {"seconds": 0} == first | {"seconds": 0}
    finished = log.read_text()
    assert scores("run", dataset, "-o", "out") == again == scores("score", "out")
    assert log.read_text() == finished


def test_a_case_that_has_changed_is_run_again(dataset):
    scores("run", dataset, "-o", "out")
    save(dataset, [finmr.row(2, "0126", finmr.assets(2000), 2000, 900)])
    assert scores("run", dataset, "-o", "out")["joint_accuracy"] == 1


def test_a_run_with_other_settings_is_not_mixed_in(dataset):
    scores("run", dataset, "-o", "out")
    with pytest.raises(UsageError, match="another system"):
        scores("run", dataset, "-o", "out", "--system", "rules")


def test_the_whole_filing_answers_what_the_text_has_lost(dataset, draft):
    draft.calculation("BalanceSheet", "Assets", ["Cash", "ex:Stock"])
    for concept, value in {"Cash": 400, "ex:Stock": 500, "Assets": 1000}.items():
        draft.fact(concept, value, NOW)
    draft.write()
    cut = finmr.assets(1000).replace(">1000</us-gaap:Assets>\n</xbrl>", ">10")
    another_filing = cut.replace(">400<", ">401<")
    save(dataset, [finmr.row(n, "0126", q, 1000, 900) for n, q in enumerate((cut, another_filing))])
    assert scores("run", dataset)["answered"] == 0
    result = scores("run", dataset, "--filings", draft.folder)
    assert (result["whole_filings"], result["answered"], result["joint_accuracy"]) == (1, 1, 0.5)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "has no cases"),
        (b"id,query\n", "line 1 is not a JSON object"),
        (b"PAR1 and no more", "damaged parquet"),
        (b'{"id": 1, "query": "q"}', "line 1: no dqc_id"),
        (b'{"id": 1, "query": "q", "dqc_id": "DQC_US_9999"}', "no rule"),
        (b'{"id": 1, "query": "q", "dqc_id": "15"}\n' * 2, "the id 1 2 times"),
    ],
)
def test_a_bad_set_is_refused(dataset, content, complaint):
    dataset.write_bytes(content)
    with pytest.raises(UsageError, match=complaint):
        scores("run", dataset)


def test_a_query_with_no_question_is_undecided(dataset):
    save(dataset, [finmr.row(0, "0126", "Nothing here.", 1, 2), finmr.rows()[2]])
    assert scores("run", dataset)["joint_accuracy"] == 0.5


def test_finmr_is_downloaded_once_and_only_with_its_checksum(dataset, monkeypatch, tmp_path):
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    with publisher(tmp_path) as server:
        monkeypatch.setenv("AUDITFLOW_FINMR_URL", f"{server.url}/moved")
        server.replies["moved"] = (302, b"", {"Location": "/stored"})
        server.replies["stored"] = (200, dataset.read_bytes(), {})
        with pytest.raises(UsageError, match="checksum"):
            evaluate("run", "finmr")
        with pytest.raises(UsageError, match="--offline"):
            scores("run", "finmr")
        pinned = hashlib.sha256(dataset.read_bytes()).hexdigest()
        monkeypatch.setattr("auditflow.eval.finmr.SHA256", pinned)
        assert "Scores on FinMR" in evaluate("run", "finmr")
    assert scores("run", "finmr")["cases"] == 6
