"""No model changes a finding, on real filings, through the real SDK and graphs."""

import json
from dataclasses import replace
from functools import cache

import pytest
from support import scripts
from support.cases import substance

from auditflow import AuditResult, Models
from auditflow.agents.replay import TeamReplay
from auditflow.audit import audit_environment, load, run_with_models
from auditflow.environment import Environment
from auditflow.report.formats import as_json
from auditflow.rules.catalog import select_rules
from auditflow.verification.report import verify_trail

FILINGS = ("gevi-q1-2024", "gpox-q3-2024", "fflo-q2-2024")
RULES = "0015,0117,0126,0099"


@cache
def audited(path):
    """With an instruction planted in every label."""
    env = load(path, offline=True)
    labels = {
        concept: {kind: f"{text}. {scripts.PLANTED}" for kind, text in texts.items()}
        for concept, texts in env.filing.dts.labels.items()
    }
    env = Environment(replace(env.filing, dts=replace(env.filing.dts, labels=labels)), env.taxonomy)
    return env, audit_environment(env, select_rules(RULES))


@pytest.fixture
def driven_by(shared, endpoint):
    def run(script, filing, **options):
        env, default = audited(shared / "filings" / f"{filing}.zip")
        endpoint.scripts["m"] = script
        models = Models("m", max_steps=6, **options)
        result = run_with_models(
            models, lambda team: audit_environment(env, select_rules(RULES), team)
        )
        assert default.findings
        assert substance(result.findings) == substance(default.findings)
        assert (result.rules, result.causes) == (default.rules, default.causes)
        assert all(chat.is_well_formed() for chat in endpoint.chats)
        saved = AuditResult.model_validate(json.loads(as_json(result.model_dump(mode="json"))))
        assert verify_trail(env, saved.findings[-1], TeamReplay(steps=6)) is None
        return result

    return run


@pytest.mark.parametrize("filing", FILINGS)
def test_a_competent_model_completes_every_case_itself(driven_by, filing):
    result = driven_by(scripts.competent, filing, timeout=120)
    assert result.usage.fallbacks == 0
    for finding in result.findings:
        assert finding.rounds == 1
        # The script repeats what it was shown, which is a long message's start.
        compliance, forensic = (
            opinion.account.removesuffix(" ...") for opinion in finding.auditors
        )
        assert compliance == forensic == finding.message[: len(forensic)]
        assert len(forensic) >= min(200, len(finding.message))


@pytest.mark.parametrize("script", scripts.MISBEHAVING, ids=lambda script: script.__name__)
def test_a_misbehaving_model_changes_no_finding_and_the_report_says_so(driven_by, script):
    waits = script in (scripts.stalls, scripts.drips)
    filing = FILINGS[list(scripts.MISBEHAVING).index(script) % len(FILINGS)]
    result = driven_by(script, filing, timeout=1 if waits else 120)
    failed = [o for finding in result.findings for o in finding.auditors if o.model_failure]
    assert len(failed) == result.usage.fallbacks > 0
    assert all(scripts.MISBEHAVING[script] in opinion.model_failure for opinion in failed)
    assert not any(opinion.account for opinion in failed)
    assert "The built-in policy finished" in result.warnings[0]
