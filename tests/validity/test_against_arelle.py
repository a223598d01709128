"""The validity findings are the messages of plain Arelle, on the whole of each taxonomy."""

import json
import zipfile

import pytest
from filelock import FileLock
from support import plain_arelle
from support.invalid import KINDS, PAGE, TAXONOMY, example_with

import auditflow
from auditflow.xbrl.submission import read_submission


@pytest.fixture
def plain(run_folder):
    """By kind. One process validates them all, once."""
    path = run_folder / "invalid" / "messages.json"
    with FileLock(run_folder / "invalid.lock"):
        if not path.exists():
            folders = [example_with(path.parent / str(n), *e) for n, e in enumerate(KINDS.values())]
            found = plain_arelle.messages([[folder / PAGE] for folder in folders], TAXONOMY)
            path.write_text(json.dumps(dict(zip(KINDS, found, strict=True))))
    return json.loads(path.read_text())


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_invalid_filing(filing, plain, kind):
    folder = filing(*KINDS[kind])
    result = auditflow.audit(folder, rules="validity", offline=True)
    plain_arelle.assert_same(result, plain[kind])
    assert (result.exit_status, result.acceptance.verdict) == (1, "refused")
    assert all(finding.location for finding in result.findings)
    assert not any(rule.is_incomplete for rule in result.rules)
    assert auditflow.audit(folder, rules="validity", offline=True) == result


def test_a_page_that_continues_in_another(filing):
    folder = filing()
    head, _, _ = (page := folder / PAGE).read_text("utf-8").partition("<body>")
    tag = '<ix:nonFraction name="us-gaap:Assets" contextRef="FY2025" unitRef="usd" decimals="0">'
    (second := folder / "more.htm").write_text(
        f"{head}<body><p>{tag}5</ix:nonFraction></p></body></html>"
    )
    result = auditflow.audit(folder, rules="validity", offline=True)
    plain_arelle.assert_same(result, *plain_arelle.messages([[page, second]], TAXONOMY))
    assert [(f.rule, f.location.file) for f in result.findings] == [
        ("xbrl.4.7.2:contextPeriodType", "more.htm")
    ]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("tris-q1-2024", 2),
        ("rcat-q2-2025", 0),
        ("aapl-q2-2025", 0),
        ("reading/bbcfi-485bpos-2022", 0),
    ],
)
def test_a_real_filing(shared, mirror, tmp_path, name, count):
    """benchmarks/validity.py compares them all."""
    path = shared / "filings" / f"{name}.zip"
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path / "plain")
    entries = [tmp_path / "plain" / entry for entry in read_submission(path).entries]
    result = auditflow.audit(path, rules="validity", offline=True)
    plain_arelle.assert_same(result, *plain_arelle.messages([entries], mirror))
    assert (len(result.findings), result.acceptance.valid) == (count, not count)
