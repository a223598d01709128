import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.draft import SCHEMAS
from support.edgar import NOT_IN_ARCHIVES
from support.publisher import publisher

import auditflow
from auditflow.taxonomy.addresses import non_negative_lists

MAIN = "us-gaap-2025.xsd"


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
        (NOT_IN_ARCHIVES, "no such file"),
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
    assert "undecided" in done.stdout and "the check is incomplete" in done.stdout


@pytest.mark.parametrize("body", [b"", b"404: Not Found", b"1,Goodwill\n<html>"])
def test_what_is_served_for_a_list_and_is_none_is_not_cached(filing, server, body):
    server.replies["dqc_15_usgaap_2025_concepts.csv"] = (200, body, {})
    [rule] = auditflow.audit(filing, rules="0015").rules
    assert (rule.status, rule.missing_files) == ("undecided", non_negative_lists(2025)[:1])
    server.replies.clear()
    assert expected(filing) == ["5"]


def test_after_a_failure_the_other_files_are_not_asked_for(draft, server):
    for number in range(50):
        url = f"https://xbrl.fasb.org/more/{number:02}.xsd"
        draft.imports[url] = url
    with pytest.raises(auditflow.AuditError, match=r"more/00\.xsd"):
        auditflow.audit(draft.write())
    assert len(server.requests) <= 8


def test_a_package_in_the_taxonomy_folder_is_read_in_place(filing, package, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(package.parent))
    assert auditflow.audit(filing, rules="core", offline=True).filing.facts == 5


def test_a_package_and_the_lists_install_with_no_network(draft, filing, package, run):
    lists = draft.taxonomy.glob("**/DQC_US_*/*")
    assert run("taxonomy", "install", package, *lists).returncode == 0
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


def test_a_list_saved_by_a_spreadsheet_reads_the_same(draft):
    draft.fact("Goodwill", -5)
    filing = draft.write()
    listed = next(draft.taxonomy.rglob("dqc_15_usgaap*"))
    listed.write_bytes(b'\xef\xbb\xbf"1","us-gaap:Goodwill"\r\n\r\n')
    assert expected(filing, offline=True) == ["5"]
    listed.write_bytes(b"<html>Not found</html>")
    assert auditflow.audit(filing, rules="0015", offline=True).exit_status == 3
