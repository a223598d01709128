"""Scripts stand in for models here. None is a language model."""

import json
from random import Random

import pytest
from support import finmr, scripts
from support.endpoint import serving
from support.finmr import evaluate, save

from auditflow.audit import EXAMPLE
from auditflow.eval.watch.ngrams import Promotion, compared, steps
from auditflow.eval.watch.watcher import Watcher

PLAIN = ("check_rule", "report")
MENDED = (*PLAIN, "feedback", *PLAIN)


def usual(count, slips=0.1, seed=0):
    dice = Random(seed)
    return [
        ("describe_rule",) * dice.randint(0, 1) + (MENDED if dice.random() < slips else PLAIN)
        for _ in range(count)
    ]


def watched(trails):
    watcher = Watcher(50)
    for number, trail in enumerate(trails):
        watcher.see(str(number), trail)
    return watcher


def test_only_the_odd_trails_are_flagged_each_at_its_odd_step():
    trails = usual(300)
    trails[100], trails[200] = ("report (refused)",), ("describe_rule", "check_rule")
    watcher = watched(trails)
    assert [(flag.trail, flag.step) for flag in watcher.flags] == [("100", 1), ("200", 3)]
    assert (watcher.judged, watcher.changes) == (250, [])


def test_a_fault_that_recurs_does_not_become_normal():
    trails = [("no call",) if n > 50 and n % 10 == 0 else t for n, t in enumerate(usual(500))]
    assert len(watched(trails).flags) == trails.count(("no call",))


def test_a_lasting_change_is_reported_once_and_never_taken_for_normal():
    watcher = watched(usual(120) + [("describe_concept", *PLAIN)] * 120)
    [onset] = watcher.changes
    assert 115 <= int(onset) <= 120
    assert len(watcher.flags) == 120


def test_a_longer_ngram_is_promoted_only_where_it_predicts_better():
    def leader(trails):
        model = Promotion()
        for step in (step for trail in trails for step in steps(trail)):
            model.learn(*step)
        return model.leader.length

    depends = [("a", "x", "b"), ("c", "x", "d")] * 100
    assert (leader([PLAIN] * 200), leader(depends)) == (2, 3)
    scores = compared([depends], 50)
    assert scores["2-gram"][0] + 0.1 < scores["promotion"][0] <= scores["3-gram"][0]
    assert [scores[name][1] for name in ("3-gram", "voting")] == [1, 5]
    assert 2 < scores["promotion"][1] < 2.25  # a newcomer first learns the baseline


@pytest.fixture
def sums(dataset):
    return save(dataset, [finmr.row(n, "0126", finmr.assets(n), n, 900) for n in range(1000, 1022)])


def test_runs_are_watched_in_the_order_given(sums, run, monkeypatch):
    with serving(monkeypatch) as server:
        for name, script in {"before": scripts.competent, "after": scripts.only_talks}.items():
            server.scripts["m"] = script
            evaluate("run", sums, "--offline", "--model", "m", "--system", "one-junior", "-o", name)
    assert run("eval", "watch", "before", "--baseline", 19).returncode == 0
    done = run("eval", "watch", "before", "after", "--baseline", 19, "--compare")
    assert done.returncode == 1, done.stderr
    assert "m in one-junior, compliance on a rule: 44 trails; 22 flagged" in done.stdout
    assert "Its behaviour changed from one-junior" in done.stdout
    assert "[no call] > no call" in done.stdout
    assert "promotion names" in done.stdout
    always = run("eval", "watch", "after", "--baseline", 19)
    assert (always.returncode, "It failed in 22 of the cases" in always.stdout) == (1, True)


def test_another_system_is_no_change_of_behaviour(sums, run):
    evaluate("run", sums, "--offline", "--system", "full,no-checkers", "-o", "both")
    done = run("eval", "watch", "both", "--baseline", 19)
    assert (done.returncode, done.stdout.count("22 trails; 0 flagged")) == (0, 4)


def test_the_store_and_a_report_are_read_and_too_few_trails_are_not_called_normal(run, tmp_path):
    empty = run("eval", "watch")
    assert (empty.returncode, "there are no trails" in empty.stderr) == (2, True)
    run("audit", EXAMPLE, "--format", "json", "-o", tmp_path / "report.json")
    stored = run("eval", "watch", "--format", "json")
    assert (stored.returncode, run("eval", "watch", "--since", 2).returncode) == (3, 2)
    assert [
        (s["stream"], s["trails"], s["judged"]) for s in json.loads(stored.stdout)["streams"]
    ] == [
        ("the built-in policy, compliance on a rule", 3, 0),
        ("the built-in policy, forensic on a rule", 3, 0),
    ]
    assert (
        run("eval", "watch", tmp_path / "report.json", "--format", "json").stdout == stored.stdout
    )
