"""The example of docs/writing-rules.md, as it is written there, and plug-ins that are broken."""

import json
import os
import re
import sys
import tomllib
from pathlib import Path

import pytest

import auditflow
from auditflow.rules import catalog

PAGE = (Path(__file__).parents[2] / "docs" / "writing-rules.md").read_text("utf-8")
WITH_KIT, EXAMPLE = re.findall("```python\n(.*?)```", PAGE, re.S)
PROJECT = re.search("```toml\n(.*?)```", PAGE, re.S)[1]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as an installer does."""
    site, project = tmp_path / "site", tomllib.loads(PROJECT)["project"]

    def install(source=EXAMPLE, name=project["name"], version=project["version"]):
        info = site / f"{name.replace('-', '_')}-{version}.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        ((group, points),) = project["entry-points"].items()
        lines = [f"[{group}]", *(f"{key} = {value}" for key, value in points.items())]
        (info / "entry_points.txt").write_text("\n".join(lines))
        (site / "acme_rules.py").write_text(source)
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        catalog.all_rules.cache_clear()

    yield install
    sys.modules.pop("acme_rules", None)
    catalog.all_rules.cache_clear()


@pytest.fixture
def filing(draft):
    draft.fact("Goodwill", 600)
    draft.fact("Assets", 1000)
    return draft.write()


@pytest.mark.parametrize("source", [WITH_KIT, EXAMPLE], ids=["kit", "sweep"])
def test_the_documented_rule_is_audited_like_our_own(install, filing, source):
    install(source)
    result = auditflow.audit(filing, rules="core,acme1", offline=True)
    (finding,) = result.findings
    assert (finding.rule, finding.reported, finding.expected) == ("ACME1.1", 600, 500)
    assert [auditor.verdict for auditor in finding.auditors] == ["violation", "violation"]
    assert result.versions.rules == "DQC v31 + acme-rules 1.0"
    assert "ACME1" in catalog.all_rules()


def test_screening_does_not_resume_from_a_run_of_another_version(install, filing, run, tmp_path):
    def screened():
        done = run("screen", filing, "--rules", "ACME1", "--format", "jsonl", "--offline")
        assert done.returncode == 1, done.stderr
        return json.loads(done.stdout)["versions"]["rules"]

    install()
    assert screened() == "DQC v31 + acme-rules 1.0"
    (metadata,) = tmp_path.glob("site/*/METADATA")
    metadata.write_text(metadata.read_text().replace("1.0", "1.1"))
    assert screened() == "DQC v31 + acme-rules 1.1"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("from decimal", "from nowhere", "raised ModuleNotFoundError"),
        ("LIMIT = ", "raise SystemExit(0)\nLIMIT = ", "raised SystemExit"),
        ("RULE = Rule(", "RULE = dict(", "is not an auditflow.plugin.Rule"),
        ('number="ACME1"', 'number="0126"', "0126 is also a rule of DQC v31"),
        ('number="ACME1"', 'number="my rule"', "not a name in capitals"),
        ('number="ACME1"', 'number="ALL"', "not a name in capitals"),
        ('title="Goodwill covenant"', "title=None", "must be text"),
        ("env.numbers_of", "env.figures", "ACME1 raised AttributeError"),
        ("message = ", "yield ", "yielded a str, not a Check"),
        ('rule="ACME1"', 'rule="0126"', "yielded a check of rule 0126"),
        ('"violation"', '"failed"', "the outcome 'failed'"),
        ("goodwill, message,", "goodwill,", "with no message"),
    ],
)
def test_a_broken_plugin_stops_the_audit_and_is_named(install, filing, old, new, fault):
    install(EXAMPLE.replace(old, new))
    with pytest.raises(auditflow.AuditError, match=rf"plug-in acme-rules 1\.0 .*{fault}"):
        auditflow.audit(filing, offline=True)


def test_a_plugin_keeps_a_rule_of_the_dqc_that_we_now_have_too(install, filing):
    install(WITH_KIT.replace('"ACME1"', '"0005"'))
    result = auditflow.audit(filing, rules="0005", offline=True)
    assert [finding.rule for finding in result.findings] == ["DQC.US.0005.1"]
    assert result.versions.rules == "DQC v31 + acme-rules 1.0"


def test_explain_states_a_requirement_with_its_weight(install, filing, run):
    install(WITH_KIT)
    text = " ".join(run("explain", filing, "--rules", "ACME1").stdout.split())
    assert 'be at most 0.5 times "' in text


def test_two_packages_cannot_share_a_number(install, run):
    install()
    install(name="other-rules")
    done = run("rules")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "acme-rules 1.0" in done.stderr and "other-rules 1.0" in done.stderr


def test_a_plugin_that_cannot_decide_leaves_the_filing_undecided(install, filing):
    lacking = 'def sweep(env):\n    raise UndecidedError("no covenant on file")\n'
    install(
        EXAMPLE.replace("Term\n", "Term, UndecidedError\n").replace("def sweep(env):\n", lacking)
    )
    result = auditflow.audit(filing, rules="ACME1", offline=True)
    assert (result.exit_status, result.rules[0].reason) == (3, "no covenant on file")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("{gap}", "{gap_}", "has the field {gap_}"),
        ("assertion(1)", 'assertion(1, forms="10-K")', "`forms` must be"),
        ("idle=", 'kind="bogus", idle=', "kind 'bogus' is none of"),
        ("@RULE.assertion(1)", "", "neither an assertion nor a sweep"),
    ],
)
def test_a_broken_rule_of_the_kit_names_its_package(install, filing, right, wrong, cause):
    install(WITH_KIT.replace(right, wrong))
    with pytest.raises(auditflow.AuditError, match=f"acme-rules 1.0 .*{cause}"):
        auditflow.audit(filing, rules="acme1", offline=True)
