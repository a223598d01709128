"""No model changes which failed ties are findings and which are observations."""

import json

import pytest
from support import scripts
from support.cases import substance
from support.draft import BEFORE, NOW
from tieout.tables import change, inventory, lines

import auditflow
from auditflow import AuditResult, Models
from auditflow.agents.replay import TeamReplay
from auditflow.audit import load
from auditflow.report.formats import as_json
from auditflow.verification.report import verify_report


@pytest.fixture
def slipped(draft):
    """Swapped digits, which are a finding, and a steep rise, which is an observation."""
    inventory(draft)
    change(draft, "InventoryWorkInProcess", BEFORE, 15_648)
    lines(draft, (NOW, BEFORE), {"ex:Deposits": (1_342_817, 1_120)})
    draft.labels |= {name: f"{name}. {scripts.PLANTED}" for name in draft.concepts}
    return draft.write()


@pytest.fixture
def driven_by(endpoint):
    def run(script, path, timeout=120):
        default = auditflow.audit(path, rules="tieout", offline=True)
        assert default.findings and default.observations
        endpoint.scripts["m"] = script
        models = Models("m", max_steps=6, timeout=timeout)
        result = auditflow.audit(path, rules="tieout", offline=True, model=models)
        assert substance(result.findings) == substance(default.findings)
        assert substance(result.observations) == substance(default.observations)
        assert (result.rules, result.causes) == (default.rules, default.causes)
        assert result.coverage == default.coverage
        saved = AuditResult.model_validate(json.loads(as_json(result.model_dump(mode="json"))))
        assert verify_report(load(path, offline=True), saved, TeamReplay.of(saved)).exit_status == 0
        return result

    return run


def cases(result):
    return [*result.findings, *result.observations]


def test_a_competent_model_weighs_every_tie_of_a_real_filing_itself(driven_by, shared):
    result = driven_by(scripts.competent, shared / "filings" / "gpox-q3-2024.zip")
    assert result.usage.fallbacks == 0
    assert {case.rounds for case in cases(result)} == {1}
    assert {opinion.model for case in cases(result) for opinion in case.auditors} == {"m"}


def test_a_model_that_weighs_wrongly_mends_it_on_feedback(driven_by, slipped):
    result = driven_by(scripts.slips_once, slipped)
    assert result.usage.fallbacks == 0
    assert [case.rounds for case in cases(result)] == [2, 2]


def test_a_replay_gives_the_observations_trails_too(driven_by, slipped, tmp_path):
    result, saved = driven_by(scripts.slips_once, slipped), tmp_path / "report.json"
    saved.write_text(as_json(result.model_dump(mode="json")))
    again = auditflow.audit(slipped, rules="tieout", offline=True, model=Models(replay=saved))
    assert cases(again) == cases(result)


def test_verify_names_the_step_altered_in_an_observation(driven_by, slipped, run, tmp_path):
    report = driven_by(scripts.competent, slipped).model_dump(mode="json")
    [observation] = report["observations"]
    [step] = [step for step in observation["trail"] if step["tool"] == "weigh_numbers"]
    step["result"]["weight"] -= 1
    (tmp_path / "report.json").write_text(json.dumps(report))
    verified = run("verify", tmp_path / "report.json", slipped)
    assert verified.returncode == 1
    assert f"Observation {observation['id']}: TIE-" in verified.stdout
    assert f"Step {step['id']} (weigh_numbers) was altered" in verified.stdout


def weighs_what_is_not_its_own(chat):
    other = "weigh_numbers" if chat.role == "compliance" else "weigh_structure"
    return scripts.competent(chat) if chat.turn else [(other, {})]


def test_a_junior_cannot_run_the_others_weighing(driven_by, slipped):
    result = driven_by(weighs_what_is_not_its_own, slipped)
    steps = [step for case in cases(result) for step in case.trail if "weigh_" in step.tool]
    assert {(step.role, step.tool) for step in steps if step.result} == {
        ("compliance", "weigh_structure"),
        ("forensic", "weigh_numbers"),
    }
    assert result.usage.fallbacks == 0


@pytest.mark.parametrize("script", scripts.MISBEHAVING, ids=lambda script: script.__name__)
def test_a_misbehaving_model_changes_no_decision(driven_by, slipped, script):
    result = driven_by(script, slipped, 1 if script in (scripts.stalls, scripts.drips) else 120)
    failed = [o for case in cases(result) for o in case.auditors if o.model_failure]
    assert len(failed) == result.usage.fallbacks > 0
    assert all(scripts.MISBEHAVING[script] in opinion.model_failure for opinion in failed)
    assert "The built-in policy finished" in result.warnings[0]
