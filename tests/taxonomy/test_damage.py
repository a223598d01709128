"""A file that has changed on disk never changes a result."""

import json
import shutil

import pytest
from support.publisher import fasb_archive

import auditflow

LIST = "dqc_15_usgaap_2025_concepts.csv"


def misspell(file):
    data = file.read_bytes()
    assert b"Goodwill" in data
    file.write_bytes(data.replace(b"Goodwill", b"Goodwilt"))


def audited(filing, **options):
    return auditflow.audit(filing, rules="0015", **options)


@pytest.mark.parametrize("name", [LIST, "us-gaap-2025.xsd"])
def test_a_changed_download_is_fetched_again(filing, server, cache, name):
    first = audited(filing)
    misspell(next(cache.rglob(name)))
    server.requests.clear()
    assert audited(filing) == first
    assert [path.rpartition("/")[2] for path, _ in server.requests] == [name]


def test_offline_a_changed_list_leaves_the_rule_undecided(filing, server, cache, run):
    audited(filing)
    misspell(file := next(cache.rglob(LIST)))
    [rule] = audited(filing, offline=True).rules
    assert rule.status == "undecided" and f"{file} is damaged" in rule.reason
    listing = run("taxonomy")
    assert "2025  yes       no             damaged" in listing.stdout
    assert f"{file} is damaged" in listing.stderr


def test_an_installed_list_is_checked_too(draft, filing, cache, run, monkeypatch):
    assert run("taxonomy", "install", *draft.taxonomy.rglob("*.csv")).returncode == 0
    shutil.rmtree(draft.taxonomy / "https/raw.githubusercontent.com")
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(draft.taxonomy))
    assert audited(filing, offline=True).exit_status == 1
    misspell(next(cache.rglob(f"v27/**/{LIST}")))
    assert audited(filing, offline=True).exit_status == 3


def test_a_list_that_has_lost_its_checksum_is_fetched_again(filing, server, cache):
    first = audited(filing)
    misspell(next(cache.rglob(LIST)))
    next(cache.rglob(f"{LIST}.sha256")).unlink()
    assert audited(filing) == first


def test_a_cache_without_records_serves_and_is_checked_from_then_on(draft, filing, cache):
    """As the first release left it."""
    shutil.copytree(draft.taxonomy, cache / "taxonomies")
    assert audited(filing, offline=True).exit_status == 1
    misspell(next(cache.rglob(LIST)))
    assert audited(filing, offline=True).exit_status == 3


@pytest.mark.parametrize(
    "damage", [lambda data: data[:20], lambda data: data.replace(b"Goodwill", b"Goodwilt")]
)
def test_a_damaged_compiled_file_is_compiled_again(draft, cache, run, damage):
    draft.fact("Goodwill", -5)
    command = ["audit", draft.write(), "--format", "json"]
    first = run(*command).stdout
    compiled = list(cache.rglob("*.pickle"))
    for file in compiled:
        file.write_bytes(damage(file.read_bytes()))
    assert compiled and json.loads(first)["findings"]
    assert run(*command).stdout == first


@pytest.mark.parametrize("content", [b"", b"<html>Not found</html>", b"1,Goodw\xffll"])
def test_a_list_that_cannot_be_read_is_neither_shown_nor_installed(draft, cache, run, content):
    draft.write()
    (file := next(draft.taxonomy.rglob(LIST))).write_bytes(content)
    listing = run("taxonomy")
    assert "2025  yes       yes            damaged" in listing.stdout
    assert str(file) in listing.stderr
    assert run("taxonomy", "install", file).returncode == 2
    assert not list(cache.rglob(LIST))


def test_a_damaged_archive_gives_way_to_the_single_files(draft, filing, server, run):
    [(name, (status, data, headers))] = fasb_archive(draft.taxonomy, 2025).items()
    server.replies[name] = (status, data[:100] + bytes(20) + data[120:], headers)
    run("taxonomy", "install", "2025")
    assert "2025  yes       yes            yes" in run("taxonomy").stdout
