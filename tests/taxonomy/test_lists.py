"""The DQC's lists for rules 0079, 0081 and 0094 are had and checked as rule 0015's are."""

import shutil

import pytest
from support.draft import LISTS, SUM

import auditflow
from auditflow.taxonomy import addresses
from auditflow.taxonomy.lists import ListError, read_list

RULES = "0079,0081,0094"
PAIRS = "siblings_demotable_to_child.csv"
GROUPS = "sibling_elements_with_siblings_demotable_to_descendant.json"


@pytest.fixture
def filing(draft, cache, monkeypatch):
    """Breaks each of the three rules once. Its taxonomy is not on this machine."""
    for line in ("AssetsCurrent", "Investments"):
        draft.arc(SUM, "Standard", "Assets", line, standard=True, weight=1)
    draft.arc(SUM, "Standard", "Investments", "Land", standard=True, weight=1)
    draft.calculation("Balance", "AssetsCurrent", ["Land"])
    rest = "PurchaseObligationFutureMinimumPaymentsRemainderOfFiscalYear"
    for name in ("AssetsCurrent", "Land", rest):
        draft.fact(name, 5)
    draft.role("Places", "Disclosure")
    draft.cube("Places", [rest], {"srt:StatementGeographicalAxis": ["ex:CanadaMember"]})
    monkeypatch.delenv("AUDITFLOW_TAXONOMY_DIR")
    return draft.write()


def statuses(filing, **options):
    return [rule.status for rule in auditflow.audit(filing, rules=RULES, **options).rules]


def test_they_are_downloaded_once_and_named_with_their_release(filing, server):
    result = auditflow.audit(filing, rules=RULES)
    assert [rule.status for rule in result.rules] == ["failed"] * 3
    assert result.versions.lists == dict.fromkeys(LISTS, "v27")
    server.requests.clear()
    assert auditflow.audit(filing, rules=RULES) == result
    assert server.requests == []


def test_a_filing_that_needs_none_asks_for_none(draft):
    draft.fact("Goodwill", 5)
    draft.lists.clear()
    result = draft.audit(RULES)
    assert [rule.status for rule in result.rules] == ["not_applicable"] * 3
    assert result.versions.lists == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (PAIRS, "focus_element,sibling\r\nAssetsCurrent,Land"),
        (PAIRS, "focus_element,sibling\r\nAssetsCurrent,Investments"),
        (GROUPS, '[["AssetsCurrent", ["Goodwill"]]]'),
        ("elements_excluded_from_rule.csv", "focus_element\r\nAssetsCurrent"),
        ("child_elements_promotable_to_sibling_of_parent_element.csv", "focus_element\nLand\n"),
    ],
)
def test_rule_0081_allows_what_the_lists_do(draft, filing, server, name, text):
    draft.lists[name] = text
    assert not auditflow.audit(draft.write(), rules="0081").findings


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (PAIRS, "focus_element,sibling\r\nAssetsCurrent, Land"),
        (GROUPS, '[["AssetsCurrent", ["Land"]]]'),
    ],
)
def test_rule_0081_allows_no_more(draft, filing, server, name, text):
    draft.lists[name] = text
    assert len(auditflow.audit(draft.write(), rules="0081").findings) == 1


@pytest.mark.parametrize("name", ["dqc_0079.csv", PAIRS, GROUPS, "dqc_0094.csv"])
def test_an_error_page_leaves_its_rule_undecided_and_is_not_kept(filing, server, cache, name):
    server.replies[name] = (200, b"404: Not Found", {})
    rules = auditflow.audit(filing, rules=RULES).rules
    assert sorted(rule.status for rule in rules) == ["failed", "failed", "undecided"]
    assert [url.rpartition("/")[2] for rule in rules for url in rule.missing_files] == [name]
    assert not list(cache.rglob(name))


def test_a_changed_list_is_noticed_and_fetched_again(filing, server, cache, run):
    statuses(filing)
    (file := next(cache.rglob(GROUPS))).write_text('[["AssetsCurrent", []]]')
    assert statuses(filing, offline=True) == ["failed", "undecided", "failed"]
    listing = run("taxonomy")
    assert "2025  yes       yes            damaged" in listing.stdout
    assert f"{file} is damaged" in listing.stderr
    assert statuses(filing) == ["failed"] * 3


def test_an_installed_year_has_them(filing, server, run):
    run("taxonomy", "install", "2025")
    assert statuses(filing, offline=True) == ["failed"] * 3


def test_they_install_from_the_dqcs_folders(draft, filing, mirror, run, monkeypatch):
    files = [f for f in mirror.glob("https/raw.*/**/DQC_US_00[7-9]?/*") if f.is_file()]
    shutil.rmtree(draft.taxonomy / "https/raw.githubusercontent.com")
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(draft.taxonomy))
    assert statuses(filing, offline=True) == ["undecided"] * 3
    assert len(files) == 10 and run("taxonomy", "install", *files).returncode == 0
    assert statuses(filing, offline=True) == ["failed"] * 3


def test_another_file_is_not_installed(tmp_path, cache, run):
    (file := tmp_path / "mine.json").write_text("[]")
    done = run("taxonomy", "install", file)
    assert done.returncode == 2 and "keep its published name" in done.stderr


@pytest.mark.parametrize(("year", "release"), [(2020, "v27"), (2026, "v30"), (2027, "master")])
def test_a_years_lists_are_of_one_release(year, release):
    assert set(map(addresses.dqc_release, addresses.all_lists(year))) == {release}


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize("data", [b"", b"<html>Not found</html>", b"\xff", b'{"message": "Gone"}'])
def test_what_is_no_list_is_refused(name, data):
    with pytest.raises(ListError):
        read_list(name, data)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (PAIRS, b"AssetsCurrent,Land"),
        (PAIRS, b"focus_element,sibling\nAssetsCur"),
        (GROUPS, b'[["AssetsCurrent", ["La'),
        (GROUPS, b'[["AssetsCurrent", "Land"]]'),
        (GROUPS, b'[["AssetsCurrent", [7]]]'),
        ("dqc_0094.csv", b"1,Rest,First"),
    ],
)
def test_a_cut_or_misshapen_list_is_refused(name, data):
    with pytest.raises(ListError):
        read_list(name, data)
