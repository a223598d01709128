"""The real plug-ins, which the project does not ship. Opt in by naming your clones:

    AUDITFLOW_TEST_EDGAR_PLUGIN=EDGAR AUDITFLOW_TEST_XULE_PLUGIN=xule pytest tests/validity -k real_

XULE takes over a minute on each of the 81 filings, so choose among them with -k.
"""

import importlib
import json
import os
import re
import zipfile
from collections import Counter

import pytest
from support.needs import SHARED

import auditflow
from auditflow.audit import audit_environment, load
from auditflow.rules.catalog import select_rules
from auditflow.xbrl import places
from auditflow.xbrl.strict_transforms import STRICT_TRANSFORMS

EDGAR, XULE = (os.environ.get(f"AUDITFLOW_TEST_{name}_PLUGIN") for name in ("EDGAR", "XULE"))
# XULE reports these on a member or a period that it picks at random.
RANDOM = ("DQC.US.0150.9877", "DQC.US.0043.7488")

pytestmark = pytest.mark.skipif(not (EDGAR and XULE), reason="opt in; see the file's docstring")


@pytest.fixture(autouse=True)
def plugins(shared, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_EDGAR_PLUGIN", EDGAR)
    monkeypatch.setenv("AUDITFLOW_XULE_PLUGIN", XULE)
    rule_sets = f"{EDGAR}/validate/resources/xule/dqcrt-us-{{year}}-ruleset.zip"
    monkeypatch.setenv("AUDITFLOW_XULE_RULE_SET", rule_sets)


@pytest.fixture
def page(shared, tmp_path):
    """Of a 10-Q that EDGAR accepted."""
    with zipfile.ZipFile(shared / "filings" / "aapl-q2-2025.zip") as archive:
        archive.extractall(tmp_path / "filing")
    return tmp_path / "filing" / "aapl-20250329.htm"


def test_the_sec_accepts_a_filing_as_filed(page):
    result = auditflow.audit(page, rules="validity", validators="edgar", offline=True)
    assert result.acceptance.verdict == "accepted"
    assert result.validators[0].failures == []


def test_the_sec_refuses_a_script_a_remote_image_and_no_amendment_flag(page):
    flag = r'<ix:nonNumeric[^>]*"dei:AmendmentFlag"[^>]*>[^<]*</ix:nonNumeric>'
    text, count = re.subn(flag, "", page.read_text("utf-8"))
    assert count == 1
    added = '<script type="text/javascript">var a;</script>'
    added += '<div><img src="https://example.com/logo.jpg" alt="Logo"/></div>'
    page.write_text(text.replace("</body>", f"{added}</body>"), "utf-8")
    result = auditflow.audit(page, rules="validity", validators="edgar", offline=True)
    assert (result.acceptance.verdict, result.acceptance.valid) == ("refused", True)
    reasons = [f.message for f in result.findings if f.id in result.acceptance.findings]
    for word in ("script", "example.com/logo.jpg"):
        assert any(word in reason for reason in reasons), word
    (flag,) = (finding for finding in result.findings if "AmendmentFlag" in finding.message)
    assert flag.validators[0].level == "warning"  # which alone would not refuse it


def test_the_sec_confirms_what_arelle_finds(page):
    tax = r'unitRef="usd"([^>]*name="us-gaap:IncomeTaxExpenseBenefit")'
    page.write_text(re.sub(tax, r'unitRef="shares"\1', page.read_text("utf-8"), count=1), "utf-8")
    result = auditflow.audit(page, rules="validity", validators="edgar", offline=True)
    (finding,) = (f for f in result.findings if f.rule.startswith("xbrl.4.8.2"))
    assert [opinion.agreement for opinion in finding.validators] == ["confirmed"]
    assert result.acceptance.verdict == "refused"


def test_the_sec_runs_the_dqc_rules_of_2025_through_xule(shared):
    filing = shared / "filings" / "fflo-q2-2024.zip"
    env = load(filing, offline=True, validators="edgar")
    codes = [message.code for message in env.filing.validator_runs["edgar"].messages]
    assert codes.count("DQC.US.0126.9590") == 2  # so the rules ran once
    result = audit_environment(env, select_rules("core"))
    ours = [finding for finding in result.findings if finding.case.rule == "0126"]
    assert [(o.agreement, o.level) for f in ours for o in f.validators] == [
        ("confirmed", "warning")
    ] * 2
    assert result.validators[0].failures == []


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("exchnameen", places.exchanges),
        ("stateprovnameen", places.states_and_provinces),
        ("countrynameen", places.countries),
        ("edgarprovcountryen", places.edgar_places),
    ],
)
def test_validity_takes_the_names_that_the_secs_transforms_take(monkeypatch, name, table):
    monkeypatch.syspath_prepend(EDGAR)
    theirs = getattr(importlib.import_module("transform"), name)

    def takes(transform, text):
        try:
            return bool(transform(text))
        except Exception:
            return False

    forms = (str, str.upper, "The {}".format, "{}, Inc.".format, "{} LLC".format)
    texts = [form(each) for each in table() for form in (*forms, "Republic of {}".format)]
    assert [t for t in texts if takes(theirs, t) != takes(STRICT_TRANSFORMS[name], t)] == []


def identity(code, concept, period, members):
    code = code.replace(".00184.", ".0184.")
    return (
        (code,)
        if code in RANDOM or not period
        else (code, concept.partition(":")[2], period, *members)
    )


def local(dimensions):
    return sorted(member.rpartition(":")[2] for member in (dimensions or {}).values())


@pytest.mark.parametrize("path", sorted(SHARED.glob("expected/*.json")), ids=lambda path: path.stem)
def test_xule_gives_the_references_findings(shared, path):
    expected = json.loads(path.read_bytes())
    env = load(shared / "filings" / f"{path.stem}.zip", offline=True, validators="xule")
    alone = audit_environment(env, select_rules("VALID-UNITS"))
    # The reference's results list what is alike only once.
    assert {identity(f.rule, f.concept, f.period, local(f.dimensions)) for f in alone.findings} == {
        identity(f["rule"], f.get("concept"), f.get("period"), local(f.get("dimensions")))
        for f in expected["findings"]
    }
    assert alone.validators[0].failures or not expected["rules_without_result"]

    merged = audit_environment(env, select_rules("dqc"))
    agreements = Counter(opinion.agreement for f in merged.findings for opinion in f.validators)
    said = (f for f in merged.findings for o in f.validators if o.agreement != "not_reported")
    assert {finding.rule for finding in said} == {finding.rule for finding in alone.findings}
    odd = [(f.rule, o.agreement) for f in merged.findings for o in f.validators if o.disagreement]
    print(path.stem, dict(agreements), dict(Counter(odd)), alone.validators[0].failures[:2])
