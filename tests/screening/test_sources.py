"""Which filings a name stands for."""

import shutil
from pathlib import Path

import pytest
from support.batch import reports
from support.packing import full_submission, report_package, tarred


@pytest.fixture
def found(screen, tmp_path, monkeypatch):
    """The entity, or else the error, of each source."""
    monkeypatch.chdir(tmp_path)
    return lambda *names: {
        report["filing"]["source"]: report["filing"].get("entity") or report["error"]
        for report in reports(screen(*names).stdout)
    }


def pour(filing, folder):
    """Put an unpacked filing's files among others', under its own name."""
    folder.mkdir(exist_ok=True)
    for file in filing.iterdir():
        text = file.read_text().replace("ex.xsd", f"{filing.name}.xsd")
        (folder / f"{filing.name}{file.suffix}").write_text(text)


def test_a_folder_may_be_one_filing(batch, found):
    folder = batch.unpacked("a", inline=True)
    shutil.copy(batch.unpacked("a") / "ex.xml", folder / "ex_htm.xml")
    (folder / "ex.xml").unlink()
    (folder / "exhibit.htm").write_text("<html><p>Not tagged")
    assert found("unpacked/a") == {"unpacked/a": "a Inc"}


def test_a_broken_download_in_a_folder_is_not_passed_over(batch, found):
    batch.zip("zipped")
    (batch.folder / "cut.xml").write_bytes((batch.unpacked("a") / "ex.xml").read_bytes()[:100])
    (batch.folder / "more").mkdir()
    (batch.folder / "more" / "acme-20240331.htm").write_text("<html>Request Rate Exceeded")
    results = found("filings")
    assert results.pop("filings/zipped.zip") == "zipped Inc"
    assert sorted(results) == ["filings/cut.xml", "filings/more"]


def test_a_folder_may_hold_many_of_every_shape(batch, found):
    batch.zip("zipped")
    pour(batch.unpacked("page", inline=True), batch.folder)
    pour(batch.unpacked("instance"), batch.folder)
    shutil.copytree(batch.unpacked("deep"), batch.folder / "2025" / "deep")
    (batch.folder / "2025" / "loop").symlink_to(batch.folder)
    (batch.folder / "._zipped.zip").write_text("macOS")
    (batch.folder / "notes.txt").write_text("AAPL")
    assert found("filings", "filings/zipped.zip") == {
        "filings/instance.xml": "instance Inc",
        "filings/page.htm": "page Inc",
        "filings/zipped.zip": "zipped Inc",
        "filings/2025/deep": "deep Inc",
    }


def test_every_container_in_a_folder_is_audited_or_listed_with_its_cause(batch, found):
    report_package(batch.unpacked("report", inline=True), batch.folder / "report.xbri")
    shutil.unpack_archive(batch.folder / "report.xbri", batch.folder / "open", "zip")
    full_submission(batch.unpacked("full", inline=True), batch.folder / "full.TXT")
    batch.zip("bare").rename(batch.folder / "download")
    batch.zip("workbook").rename(batch.folder / "Financial_Report.xlsx")
    tarred(batch.unpacked("old"), batch.folder / "old.tar.gz")
    (batch.folder / "old.7z").write_bytes(b"7z\xbc\xaf\x27\x1c\0\4")
    (batch.folder / "0000000001-25-000001.txt").write_text("<h1>Request Rate Threshold Exceeded")
    results = found("filings")
    assert "gzip archive" in results.pop("filings/old.tar.gz")
    assert "7z archive" in results.pop("filings/old.7z")
    assert "sec.gov's refusal" in results.pop("filings/0000000001-25-000001.txt")
    assert results == {
        "filings/download": "bare Inc",
        "filings/full.TXT": "full Inc",
        "filings/report.xbri": "report Inc",
        "filings/open/acme": "report Inc",
    }


def test_a_full_submission_is_no_list(batch, found):
    full_submission(batch.unpacked("a", inline=True), Path("a.txt"))
    Path("list.txt").write_text("a.txt")
    assert found("a.txt") == found("list.txt") == {"a.txt": "a Inc"}


def test_an_error_page_among_whole_filings_is_listed(batch, found):
    pour(batch.unpacked("whole", inline=True), batch.folder)
    pour(batch.unpacked("acme-20240331", inline=True), batch.folder)
    (batch.folder / "acme-20240331.htm").write_text("<h1>Request Rate Threshold Exceeded")
    results = found("filings")
    assert "sec.gov's refusal" in results.pop("filings/acme-20240331.htm")
    assert results == {"filings/whole.htm": "whole Inc"}


def test_a_stored_result_does_not_cover_a_linkbase_added_since(batch, screen):
    folder = batch.unpacked("a")
    assert screen(folder, "--rules", "0015").exit_code == 0
    (folder / "ex_cal.xml").write_text('<linkbase xmlns="http://www.xbrl.org/2003/linkbase"/>')
    assert screen(folder, "--rules", "0015").exit_code == 3


def test_pages_of_one_set_are_one_filing_and_rival_drafts_are_two(batch, found):
    folder = batch.unpacked("a", inline=True)
    page = (folder / "ex.htm").read_text()
    (folder / "more.htm").write_text(page.replace('="c', '="more'))
    assert list(found("unpacked")) == ["unpacked/a"]
    (folder / "more.htm").write_text(page)
    assert found("unpacked") == {"unpacked/a/ex.htm": "a Inc", "unpacked/a/more.htm": "a Inc"}


def test_a_name_that_is_not_utf_8_is_audited(batch, found):
    batch.zip("a").rename(batch.folder / "caf\udce9.zip")
    assert list(found("filings").values()) == ["a Inc"]


def test_edgars_options_do_not_pass_for_filters(batch, screen):
    assert "apply only to companies" in screen(batch.zip("a"), "--form", "10-Q").stderr


def test_a_damaged_filing_in_a_folder_is_not_passed_over(batch, found):
    batch.unpacked("whole")
    (batch.unpacked("headless") / "ex.xml").unlink()
    (batch.unpacked("schemaless") / "ex.xsd").unlink()
    pour(batch.unpacked("other"), batch.folder)
    (batch.folder / "emptied.xml").touch()
    outcomes = found("unpacked", "filings")
    assert "holds no XBRL instance" in outcomes["unpacked/headless"]
    assert "ex.xsd, which is missing" in outcomes["unpacked/schemaless"]
    assert "empty" in outcomes["filings/emptied.xml"]


@pytest.mark.parametrize(
    "text",
    [
        "a.zip\nb c.zip\n",
        '\ufeff# Q3\r\n\r\n  a.zip \r\n"b c.zip"',
        "filings/a.zip\nfilings/b c.zip\na.zip\n",
    ],
)
def test_a_list_names_paths_beside_it_or_from_here(batch, found, text):
    batch.zip("a")
    batch.zip("b c")
    Path("filings/list.txt").write_text(text, encoding="utf-8", newline="")
    assert found("filings/list.txt") == {"filings/a.zip": "a Inc", "filings/b c.zip": "b c Inc"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n# none\n", "is empty"),
        (b"<html>\nAAPL\n", "not a list"),
        (b"<SEC-DOCUMENT>\nAAPL\n", "full submission is cut short"),
        ("a.zip".encode("utf-16"), "not in UTF-8"),
    ],
)
def test_a_bad_list_is_one_failure(found, data, cause):
    Path("list.txt").write_bytes(data)
    [error] = found("list.txt").values()
    assert cause in error


def test_a_list_may_come_on_standard_input(batch, run):
    done = run("screen", "-", "--rules", "core", input=f"{batch.zip('a', 1)}\n")
    assert (done.returncode, "a Inc" in done.stdout) == (1, True)
