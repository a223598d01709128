import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.draft import SCHEMAS
from support.publisher import publisher

import auditflow

MAIN = "us-gaap-2025.xsd"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def filing(draft, cache, monkeypatch):
    """Has one finding, and a taxonomy that is not on this machine."""
    draft.fact("Goodwill", -5)
    monkeypatch.delenv("AUDITFLOW_TAXONOMY_DIR")
    return draft.write()


@pytest.fixture
def server(draft, filing, monkeypatch):
    with publisher(draft.taxonomy) as server:
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_MIRROR", server.url)
        yield server


@pytest.fixture
def package(draft, filing, tmp_path):
    path = tmp_path / "packages" / "all-2025.zip"
    path.parent.mkdir()
    rewrites = "".join(
        f'<rewriteURI uriStartString="https://{host}/" rewritePrefix="../{host}/"/>'
        for host in ("xbrl.fasb.org", "xbrl.sec.gov")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "top/META-INF/catalog.xml",
            f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{rewrites}</catalog>',
        )
        for file in draft.taxonomy.rglob("*.xsd"):
            archive.write(file, f"top/{file.relative_to(draft.taxonomy / 'https')}")
    return path


def expected(filing, **options):
    return [str(f.expected) for f in auditflow.audit(filing, rules="core", **options).findings]


def test_a_taxonomy_is_downloaded_once_and_then_serves_offline(filing, server):
    assert expected(filing) == ["5"]
    paths = [path for path, _ in server.requests]
    assert len(paths) == len(set(paths)) == 7  # three schemas and four lists
    assert expected(filing, offline=True) == expected(filing) == ["5"]
    assert len(server.requests) == 7


def test_two_processes_share_one_download(filing, server, run):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: run("audit", filing, "--rules", "core"), range(2)))
    assert [done.returncode for done in runs] == [1, 1]
    assert len(server.requests) == 7


def test_offline_names_the_missing_address_and_asks_nobody(filing, server):
    with pytest.raises(auditflow.AuditError) as failure:
        auditflow.audit(filing, offline=True)
    assert any(url in str(failure.value) for url in SCHEMAS.values())
    assert "auditflow taxonomy install" in str(failure.value)
    assert server.requests == []


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((403, b"<html>Undeclared Automated Tool</html>", {}), "AUDITFLOW_USER_AGENT"),
        ((200, b"<html>Sign in to the guest network</html>", {}), "error page"),
        ((200, b"<xs:schema", {"Content-Length": 5000}), "attempts"),
        ((404, b"", {}), "404"),
    ],
)
def test_a_failed_download_is_explained_bounded_and_never_cached(
    filing, server, cache, reply, cause
):
    server.replies[MAIN] = reply
    with pytest.raises(auditflow.AuditError, match=cause):
        auditflow.audit(filing)
    assert 1 <= sum(path.endswith(MAIN) for path, _ in server.requests) <= 4
    assert all("AuditFlow/" in agent for _, agent in server.requests)
    assert not list(cache.rglob(MAIN))
    server.replies.clear()
    assert expected(filing) == ["5"]


def test_a_redirect_to_another_server_is_not_followed(draft, filing, server):
    with publisher(draft.taxonomy) as other:
        server.replies[MAIN] = (302, b"", {"Location": f"{other.url}/{MAIN}"})
        with pytest.raises(auditflow.AuditError, match="redirect"):
            auditflow.audit(filing)
    assert other.requests == []


def test_a_filing_cannot_send_us_to_another_host(draft, server):
    with publisher(draft.taxonomy) as other:
        for address in (f"{other.url}/own.xsd", "http://localhost/own.xsd"):
            draft.imports["http://example.com/own"] = address
            with pytest.raises(auditflow.AuditError, match=r"own\.xsd"):
                auditflow.audit(draft.write())
    assert other.requests == []
    assert not any("own.xsd" in path for path, _ in server.requests)


def test_without_its_list_rule_0015_is_undecided(draft, filing, server, run):
    next(draft.taxonomy.rglob("dqc_15_usgaap*")).unlink()
    done = run("audit", filing, "--rules", "0015")
    assert done.returncode == 3
    assert "undecided" in done.stdout and "not clean" in done.stdout


def test_a_package_in_the_taxonomy_folder_is_read_in_place(filing, package, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(package.parent))
    assert auditflow.audit(filing, rules="core", offline=True).filing.facts == 5


def test_a_package_and_the_lists_install_with_no_network(draft, filing, package, run):
    assert run("taxonomy", "install", package, *draft.taxonomy.rglob("*.csv")).returncode == 0
    assert expected(filing, offline=True) == ["5"]
    rows = [line.split()[:4] for line in run("taxonomy").stdout.splitlines()]
    assert ["2025", "yes", "yes", "yes"] in rows and ["2024", "no", "no", "no"] in rows


def test_installing_a_year_says_what_could_not_be_had(filing, server, run):
    done = run("taxonomy", "install", "2025")
    assert "installed in part" in done.stdout and "country-2025.xsd" in done.stderr
    assert expected(filing, offline=True) == ["5"]


def test_a_zip_that_is_no_package_is_refused(tmp_path, cache, run):
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("a.xsd", "")
    done = run("taxonomy", "install", tmp_path / "x.zip")
    assert done.returncode == 2 and "catalog.xml" in done.stderr


def test_one_taxonomy_never_stands_in_for_another_at_the_same_address(draft, cache):
    draft.fact("Goodwill", -5)
    assert len(draft.audit().findings) == 1
    draft.fact("Land", -7)
    draft.non_negative = {"Land": "2"}
    assert [finding.concept for finding in draft.audit().findings] == ["us-gaap:Land"]


def test_a_damaged_compiled_file_is_compiled_again(draft, cache, run):
    draft.fact("Goodwill", -5)
    first = run("audit", draft.write(), "--format", "json")
    compiled = list(cache.rglob("*.pickle"))
    for file in compiled:
        file.write_bytes(file.read_bytes()[:20])
    assert compiled and run("audit", draft.write(), "--format", "json").stdout == first.stdout


def test_a_list_saved_by_a_spreadsheet_reads_the_same(draft):
    draft.fact("Goodwill", -5)
    filing = draft.write()
    listed = next(draft.taxonomy.rglob("dqc_15_usgaap*"))
    listed.write_bytes(b'\xef\xbb\xbf"1","us-gaap:Goodwill"\r\n\r\n')
    assert expected(filing, offline=True) == ["5"]
    listed.write_bytes(b"<html>Not found</html>")
    assert auditflow.audit(filing, rules="0015", offline=True).exit_status == 3


def test_the_next_year_needs_no_new_release(draft):
    draft.fact("Goodwill", -5)
    filing = draft.write()
    for file in [p for p in draft.folder.parent.rglob("*.*") if p.is_file()]:
        target = file.with_name(file.name.replace("2025", "2026"))
        relative = str(target.relative_to(draft.folder.parent)).replace("2025", "2026")
        target = draft.folder.parent / relative.replace("v27", "v30")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(file.read_text().replace("2025", "2026"))
    shutil.rmtree(draft.taxonomy / "https/xbrl.fasb.org/us-gaap/2025")
    result = auditflow.audit(filing, rules="core", offline=True)
    assert (result.versions.taxonomy, len(result.findings)) == ("us-gaap 2026", 1)
