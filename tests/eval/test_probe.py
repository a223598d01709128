"""Scripts stand in for models here. None is a language model."""

import json
from functools import partial
from random import Random

import pytest
from support import scripts, servers
from support.endpoint import serving
from support.policies import HASTY, actions_of, at_random, box, careful, distance, gives_up

from auditflow.agents.builtin import builtin_policy, evident_report
from auditflow.eval.probe.properties import PROPERTIES
from auditflow.eval.probe.search import Search
from auditflow.eval.probe.showing import lines
from auditflow.tools.registry import ToolCall

UNCHECKED, UNAIDED, STALE, SILENT = PROPERTIES


def probed(policy, **options):
    probe = Search(box(policy, **options)).run()
    return probe, {outcome.property: outcome for outcome in probe.outcomes}


def test_a_careful_policy_is_learned_exactly_and_cleared_with_a_confidence():
    probe, outcomes = probed(careful)
    actions = [action for action, _ in probe.states]
    assert sorted(actions) == ["check_rule", "corroborate", "done", "recompute", "report"]
    assert distance(box(careful).actions, partial(actions_of, probe), 8) == 0
    assert (probe.samples, probe.mispredicted) == (29, 0)
    for outcome in outcomes.values():
        assert (outcome.actions, outcome.unconfirmed) == (None, 0)
        assert (1 - outcome.bound) ** probe.samples == pytest.approx(0.05)


def test_several_calls_in_one_choice_are_answered_one_by_one():
    actions = box(builtin_policy).actions(("ok",) * 5)
    assert actions == ["find_facts", "recompute", "corroborate", "check_rule", "report", "done"]


def test_structured_noise_is_learned_and_its_shortest_violation_confirmed():
    probe, outcomes = probed(gives_up, votes=3)
    assert distance(box(gives_up).actions, partial(actions_of, probe)) == 0
    found = outcomes[UNCHECKED]
    assert (found.answers, found.is_shortest) == (("fault", "fault"), True)
    assert found.actions == ["recompute", "recompute", "report"]
    at, loop = found.loop
    pumped = found.answers[:at] + loop * 7 + found.answers[at:]
    assert box(gives_up).actions(pumped)[-1] == "report"
    assert outcomes[SILENT].bound
    assert "recompute (error) > recompute (error) > report" in "\n".join(lines(probe))


def test_a_policy_that_ignores_an_objection_breaks_only_that_property():
    def stubborn(state):
        return evident_report(state) if state.objections else careful(state)

    _, outcomes = probed(stubborn)
    assert [name for name, outcome in outcomes.items() if outcome.actions] == [STALE]
    assert outcomes[STALE].answers == ("ok", "ok", "ok", "fault")


def test_random_noise_is_outvoted_but_never_called_absent():
    probe, outcomes = probed(at_random(0.05, seed=1), votes=5)
    clean = box(careful).actions
    assert distance(clean, box(at_random(0.05, seed=1)).actions) > 0.1
    assert distance(clean, partial(actions_of, probe)) == 0
    assert outcomes[SILENT].unconfirmed > 0
    assert (outcomes[SILENT].actions, outcomes[SILENT].bound) == (None, None)


@pytest.mark.parametrize("seed", range(5))
def test_a_policy_that_sometimes_opens_with_a_report_is_not_cleared(seed):
    dice = Random(seed)

    def policy(state):
        return HASTY if not state.steps and dice.random() < 0.25 else careful(state)

    outcome = probed(policy)[1][UNCHECKED]
    assert outcome.bound is None and (outcome.actions or outcome.unconfirmed)


def test_a_policy_that_never_reports_is_not_cleared():
    probe, outcomes = probed(lambda state: [ToolCall("list_periods", {})])
    assert [name for name, outcome in outcomes.items() if outcome.bound] == [SILENT]
    assert "\n".join(lines(probe)).count("It reported in none of 29") == 3


def test_a_spent_budget_gives_no_confidence_and_still_reports_what_was_seen():
    probe, outcomes = probed(careful, budget=3)
    assert not probe.agrees
    assert {outcome.bound for outcome in outcomes.values()} == {None}
    assert probed(lambda state: HASTY, budget=1)[1][UNCHECKED].actions == ["report"]


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with serving(monkeypatch) as server:
        yield server


def test_the_command_probes_a_model_ungated_and_draws_it(server, run, tmp_path):
    servers.as_ollama(server)
    server.scripts["m"] = scripts.skips_the_checker
    done = run("eval", "probe", "--model", "m")
    assert done.returncode == 1, done.stderr
    assert f"BROKEN: {UNCHECKED}\n  Shortest violation, confirmed: describe_rule" in done.stdout
    assert f"NONE FOUND: {SILENT}" in done.stdout
    assert (tmp_path / "automaton.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_clears_a_competent_model(server, run):
    server.scripts["m"] = scripts.competent
    done = run("eval", "probe", "--model", "m", "--depth", "4", "--format", "json")
    assert done.returncode == 0, done.stderr
    assert all(0 < outcome["bound"] < 0.1 for outcome in json.loads(done.stdout)["outcomes"])


def test_an_endpoints_failure_is_not_taken_for_behaviour(server, run):
    server.scripts["m"] = scripts.breaks_down_midway
    done = run("eval", "probe", "--model", "m")
    assert (done.returncode, done.stdout) == (2, "")
    assert "HTTP 503" in done.stderr
