"""The EDGAR client, against replies recorded from sec.gov."""

import tarfile
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support.needs import SHARED, need

NO_INDEX = "/Archives/edgar/full-index/2099/QTR1/form.gz"


@pytest.fixture(scope="module")
def recorded():
    """Replies by path."""
    need((archive := SHARED / "edgar.tar.xz").is_file(), "EDGAR's replies in ../shared")
    with tarfile.open(archive) as tar:
        files = {m.name: tar.extractfile(m).read() for m in tar if m.isfile()}
    rows = [line.split("\t") for line in files["edgar/STATUS.tsv"].decode().splitlines()]
    return {
        urlsplit(url).path: (int(status), files[url.replace("https:/", "edgar")], {})
        for url, status in rows
    }


@pytest.fixture
def sec(edgar, recorded):
    for path, reply in recorded.items():
        edgar.mishaps[path].append(reply)
    return edgar


def packages_asked_for(edgar):
    return [Path(path).name[:20] for path in edgar.paths if path.endswith("-xbrl.zip")]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("1045810 --form 10-K --until 2021-12-31", ["0001045810-21-000010"]),
        ("1318605 --form 10-K --since 2012-01-01 --until 2012-12-31", ["0001193125-12-081990"]),
    ],
)
def test_a_companys_filings_are_found_on_its_recent_and_older_pages(
    sec, invoke, arguments, expected
):
    invoke("fetch", *arguments.split())
    assert packages_asked_for(sec) == expected


def test_a_company_with_no_filings_and_a_cik_of_nobody(sec, invoke, recorded):
    assert "EDGAR lists no 10-K" in invoke("fetch", "350001").stderr
    sec.mishaps["/submissions/CIK0000000001.json"].append(
        recorded["/submissions/CIK-000000001.json"]
    )
    assert "EDGAR has no" in invoke("fetch", "1").stderr


def test_a_quarter_with_no_index_yet_is_passed_over(edgar, recorded, batch, screen, monkeypatch):
    class NewYear(date):
        @classmethod
        def today(cls):
            return date(2026, 1, 1)

    monkeypatch.setattr("auditflow.edgar.finder.date", NewYear)
    index = "/Archives/edgar/full-index/2026/QTR1/xbrl.idx"
    edgar.mishaps[index] += [recorded[NO_INDEX]] * 3
    edgar.file(42, "0000000042-25-000001", "10-K", "2025-12-30", batch.zip("a", 1).read_bytes())
    done = screen("--since", "2025-12-01")
    assert (done.exit_code, edgar.paths.count(index)) == (1, 1)
    assert "USER_AGENT" not in done.stderr


def test_an_old_quarter_with_no_index_is_an_error(edgar, invoke):
    done = invoke("fetch", "--since", "2024-01-01", "--until", "2024-02-01")
    assert done.exit_code == 2 and "EDGAR has no" in done.stderr
