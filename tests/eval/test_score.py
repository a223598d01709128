from pathlib import Path

import pytest
from support import finmr
from support.finmr import evaluate, save, scores

from auditflow.errors import UsageError


def prediction(id, extracted, calculated, **more):
    return {"id": id, "extracted_value": extracted, "calculated_value": calculated, **more}


def score(dataset, predictions):
    return scores("score", save(Path("theirs.jsonl"), predictions), "--dataset", dataset)


@pytest.mark.parametrize(
    ("given", "label"),
    [
        (prediction(0, "-1284", "1284"), "acc"),
        (prediction("0", "(1,284)", "1,284.00"), "acc"),
        (prediction(0.0, -1284, 1284.0), "acc"),
        (
            {
                "id": 0,
                "prediction": '```json\n{"extracted_value": -1284, "calculated_value": "1284"}```',
            },
            "acc",
        ),
        (prediction(0, "-1284", "1284.0000000000000000000000000001"), "cer"),
        (prediction(0, "-1284", "unknown"), "cer"),
        (prediction(0, "1284", "1284"), "eer"),
        (prediction(0, "-12,84", "7"), "eer"),
        (prediction(0, "-1284", ""), "ser"),
        ({"id": 0, "extracted": "-1284", "calculated_value": "1284"}, "ser"),
        ({"id": 0, "prediction": "It is 1284."}, "ser"),
    ],
)
def test_a_case_takes_the_first_label_that_applies(dataset, given, label):
    save(dataset, finmr.rows()[:1])
    assert score(dataset, [given])[label] == 1


def test_a_missing_prediction_counts_and_is_reported(dataset):
    result = score(dataset, [prediction(1, "45", "30"), prediction(99, "1", "1")])
    assert (result["acc"], result["ser"]) == (1 / 6, 5 / 6)
    assert "lacks 5 of the cases" in " ".join(result["notes"])


def test_always_saying_violation_does_not_get_every_verdict(dataset):
    result = score(dataset, [prediction(id, "-1", "1000") for id in range(6)])
    assert (result["verdict_accuracy"], result["joint_accuracy"]) == (4 / 6, 0)


def test_a_stated_verdict_counts_over_the_values(dataset):
    result = score(dataset, [prediction(3, "903", "900", verdict="violation")])
    assert (result["acc"], result["joint_accuracy"]) == (1 / 6, 0)


def test_a_runs_predictions_score_as_the_run_did(dataset):
    ran = scores("run", dataset, "-o", "out")
    scored = scores("score", "out/predictions.jsonl", "--dataset", dataset)
    assert scored["by_rule"] == ran["by_rule"]


def test_the_interval_is_the_binomials(dataset):
    save(dataset, [finmr.row(id, "0015", "", -1, 1) for id in range(400)])
    result = score(dataset, [prediction(id, -1, id % 2) for id in range(400)])
    assert result["intervals"]["acc"] == pytest.approx([0.451, 0.549], abs=0.01)


def test_a_name_stays_text_in_each_table(dataset):
    path = save(Path("a_b|c&d.jsonl"), [prediction(1, "45", "30")])
    for format, name in {"latex": r"a\_b|c\&d", "markdown": r"a_b\|c&d"}.items():
        assert name in evaluate("score", path, "--dataset", dataset, "--format", format)


def test_predictions_that_cannot_be_matched_are_refused(dataset):
    for complaint, predictions in {
        "no id in": [prediction(99, 1, 1)],
        "2 times": [prediction(1, 1, 1)] * 2,
        "has no id": [{"extracted_value": 1}],
    }.items():
        with pytest.raises(UsageError, match=complaint):
            score(dataset, predictions)
    with pytest.raises(UsageError, match="--dataset"):
        scores("score", "theirs.jsonl")


def test_only_the_run_knows_that_its_zeros_were_undecided(dataset):
    absent = finmr.query("Goodwill", [finmr.fact("Cash", 1)])
    save(dataset, [finmr.row(0, "0015", absent, 0, 0)])
    run = scores("run", dataset, "--output", "out")
    submitted = scores("score", "out/predictions.jsonl", "--dataset", dataset)
    figures = [(s["acc"], s["answered"]) for s in (run, scores("score", "out"), submitted)]
    assert figures == [(1, 0), (1, 0), (1, 1)]
