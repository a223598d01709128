"""A real filing, an empty cache, and the real files behind a server."""

import json
import re
import zipfile

import pytest
from support.needs import SHARED
from support.publisher import fasb_archive, publisher

import auditflow
from auditflow.settings import Settings
from auditflow.taxonomy import addresses
from auditflow.taxonomy.library import Library
from auditflow.taxonomy.taxonomy import meta_model

FILING = SHARED / "filings/k-fy-2023.zip"  # on the 2025 taxonomy
# The year in a taxonomy's address or namespace, and not in a date.
YEAR = re.compile(rb"(?<=[/_-])2025(?=[/._\"'#]|$)")
CHANGED_IN_2026 = ("0121",)  # of the rules that check something in this filing


@pytest.fixture
def reference(shared):
    """The audit on a machine that has the files."""
    return auditflow.audit(FILING, offline=True).model_dump(mode="json")


@pytest.fixture
def first_audit(reference, run, tmp_path, monkeypatch):
    def first_audit(filing, server, changed=()):
        monkeypatch.delenv("AUDITFLOW_TAXONOMY_DIR")
        monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_MIRROR", server.url)
        done = run("audit", filing, "--format", "json")
        assert done.returncode == 1, done.stderr
        result = json.loads(done.stdout)
        ended = [rule for rule in result["rules"] if rule["status"] in ("undecided", "failed")]
        assert [rule["reason"] for rule in ended if rule["reason"]] == []
        ours, theirs = verdicts(result), verdicts(reference)
        assert [rule for rule in theirs if ours[rule] != theirs[rule]] == list(changed)
        assert len(set(server.requests)) == len(server.requests)
        return result

    return first_audit


def verdicts(result):
    found = {rule["rule"]: [rule["status"], rule["checked"]] for rule in result["rules"]}
    for f in result["findings"]:
        found[f["case"]["rule"]].append((f["rule"], f["concept"], f["reported"], f["expected"]))
    return found


def test_file_by_file_a_few_at_a_time(mirror, first_audit):
    with publisher(mirror, latency=0.05) as server:
        result = first_audit(FILING, server)
    assert 1 < server.busiest <= 8
    lists = result["versions"]["lists"]
    assert set(lists.values()) == {"v27"}
    assert lists.keys() >= {"dqc_0079.csv"} | {
        f"dqc_15_{name}_concepts.csv" for name in ("usgaap_2025", "srt_2025", "dei", "ebp_2025")
    }


@pytest.mark.parametrize(
    ("year", "release", "named"),
    [(2026, "v30", "v30"), (2027, "master", r"master \(contents [0-9a-f]{12}\)")],
)
def test_a_later_year_from_fasbs_archive(mirror, first_audit, tmp_path, year, release, named):
    def rolled(data):
        return YEAR.sub(b"%d" % year, data)

    site, filing = tmp_path / "site", tmp_path / "filing.zip"
    for file in (path for path in mirror.glob("https/**/*") if path.is_file()):
        place = file.relative_to(mirror).as_posix()
        if "2025" in place or "/v27/" in place or "xbrl.org" in place:
            target = site / rolled(place.encode()).decode().replace("/v27/", f"/{release}/")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(rolled(file.read_bytes()))
    with zipfile.ZipFile(FILING) as old, zipfile.ZipFile(filing, "w") as new:
        for name in old.namelist():
            new.writestr(name, rolled(old.read(name)))
    with publisher(site) as server:
        server.replies |= fasb_archive(site, year)
        versions = first_audit(filing, server, CHANGED_IN_2026)["versions"]
    assert versions["taxonomy"] == f"us-gaap {year}"
    assert re.fullmatch(named, versions["lists"][f"dqc_15_usgaap_{year}_concepts.csv"])
    assert len(server.requests) < 50


def test_an_installed_year_has_all_that_the_rules_read(mirror, run, tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    with publisher(mirror) as server:
        server.replies |= fasb_archive(mirror, 2025)
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_MIRROR", server.url)
        done = run("taxonomy", "install", "2025")
    assert done.returncode == 0, done.stderr
    library = Library(Settings(), offline=True)
    entry_points = (addresses.entry_point, addresses.plans_entry_point, meta_model)
    for url in (*(entry(2025) for entry in entry_points), *addresses.all_lists(2025)):
        assert library.require(url)
    rules = auditflow.audit(FILING, rules="dqc", offline=True).rules
    assert [url for rule in rules for url in rule.missing_files] == []
