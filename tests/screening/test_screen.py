import json
import os
import shutil
import subprocess
import sys

import pytest
from support.batch import reports

from auditflow.store import Store
from auditflow.taxonomy import addresses


def sources(done):
    return [report["filing"]["source"] for report in reports(done.stdout)]


def list_of_0015(batch):
    return batch.taxonomy / addresses.relative_paths(addresses.non_negative_lists(2025)[0])[0]


def test_each_line_is_what_audit_prints_in_the_order_named(batch, screen, invoke):
    filings = [batch.zip("big", 9, lines=300), batch.unpacked("b", 1, inline=True), batch.zip("a")]
    done = screen(*filings, "--jobs", 2)
    assert reports(done.stdout) == [
        json.loads(invoke("audit", filing, "--rules", "core", "--format", "json").stdout)
        for filing in filings
    ]
    assert [len(report["findings"]) for report in reports(done.stdout)] == [9, 1, 0]


def test_the_exit_status_is_the_first_of_2_1_3_0(batch, screen):
    clean, faulty = batch.zip("clean"), batch.zip("faulty", 1)
    assert screen(clean).exit_code == 0
    assert screen(clean, faulty).exit_code == 1
    assert screen(clean, faulty, "absent.zip").exit_code == 2
    undecided = batch.zip("undecided")
    list_of_0015(batch).unlink()
    assert screen(clean, undecided, "--offline").exit_code == 3
    assert screen(undecided, faulty, "--offline").exit_code == 1


def test_a_second_run_prints_the_same_from_the_store(batch, screen):
    filings = [batch.zip("a", 2), batch.unpacked("b", 1), batch.unpacked("c") / "ex.xml"]
    first = screen(*filings)
    shutil.rmtree(batch.taxonomy / "https" / "xbrl.fasb.org")  # no audit could now succeed
    second = screen(*filings, "--offline")
    assert (second.stdout, second.exit_code) == (first.stdout, 1)
    assert "Skipped 3 already audited" in second.stderr
    for option in ("--again", "--no-store"):
        assert screen(*filings, "--offline", option).stderr.count("is needed") == 3


def test_skipping_goes_by_content_and_rules_not_by_name(batch, screen):
    screen(filing := batch.zip("a", 1))
    copy = shutil.copy(filing, batch.folder / "copy.zip")
    done = screen(copy)
    assert "Skipped 1" in done.stderr
    assert sources(done) == [str(copy)]
    assert "Skipped" not in screen(filing, "--rules", "0126").stderr
    assert screen(batch.zip("a", 0)).exit_code == 0


def test_a_filing_that_lacked_a_taxonomy_is_audited_again_once_it_is_there(batch, screen):
    filing = batch.zip("a", 1)
    aside = list_of_0015(batch).rename(batch.taxonomy / "aside")
    assert screen(filing, "--offline").exit_code == 3
    assert "Skipped 1" in screen(filing, "--offline").stderr
    aside.rename(list_of_0015(batch))
    assert screen(filing, "--offline").exit_code == 1


def test_a_waived_finding_does_not_fail_the_run(batch, screen):
    [report] = reports(screen(filing := batch.zip("a", 1)).stdout)
    with Store() as store:
        store.review(report["findings"][0]["id"], "waived", by="a tester", note="agreed")
    for done in (screen(filing), screen(filing, "--again")):
        assert done.exit_code == 0
        assert reports(done.stdout)[0]["findings"][0]["review"]["state"] == "waived"
        assert "1 with all findings waived" in done.stderr


@pytest.mark.parametrize(
    ("limit", "cause"),
    [(("--timeout", 0.01), "limit of 0.01 s"), (("--memory", 1), "limit of 1 MB")],
)
def test_a_filing_past_a_limit_is_recorded_and_tried_again_later(batch, screen, limit, cause):
    filing = batch.zip("a", lines=3000)
    [report] = reports(screen(filing, *limit).stdout)
    assert cause in report["error"]
    with Store() as store:
        assert [(f.source, f.error) for f in store.failures()] == [(str(filing), report["error"])]
        assert screen(filing).exit_code == 0
        assert store.failures() == []


def test_a_damaged_file_does_not_hide_a_damaged_folder_below(batch, screen):
    batch.zip("good", 1)
    (batch.folder / "dangling.zip").symlink_to("nowhere")
    (batch.folder / "no-page").mkdir()
    (batch.folder / "no-page" / "ex.xsd").write_text("<schema/>")
    sources = [report["filing"]["source"] for report in reports(screen(batch.folder).stdout)]
    assert str(batch.folder / "no-page") in sources


def test_bad_filings_fail_alone(batch, screen, tmp_path):
    batch.zip("good", 1)
    (batch.folder / "cut.zip").write_bytes(batch.zip("whole").read_bytes()[:300])
    (batch.folder / "dangling.zip").symlink_to("nowhere")
    os.mkfifo(batch.folder / "fifo.zip")
    (tmp_path / "empty").mkdir()
    done = screen(batch.folder, tmp_path / "empty", "")
    assert ["error" in report for report in reports(done.stdout)] == [1, 1, 1, 0, 0, 1, 1]
    assert reports(done.stdout)[0] == {
        "schema_version": 1,
        "filing": {"source": str(batch.folder / "cut.zip")},
        "error": "not a zip file, or one that was cut short; download it again",
    }


def test_no_store_makes_none(batch, screen, tmp_path):
    assert screen(batch.zip("a", 1), "--no-store").exit_code == 1
    assert not (tmp_path / "store.db").exists()


def test_the_summary_ranks_by_what_needs_attention(batch, invoke):
    for name, findings in {"few": 1, "many": 3, "clean": 0}.items():
        batch.zip(name, findings)
    (batch.folder / "broken\x1b[2J.zip").write_text("no zip")
    done = invoke("screen", batch.folder, "--rules", "core")
    text = done.stdout
    assert text.index("broken") < text.index("3  many Inc") < text.index("1  few Inc")
    assert "- error under 0015: Goodwill; 333% of the company's size; 3 findings" in text
    assert "Tied: 0 of " in text[text.index("clean Inc") :].splitlines()[1]
    assert "4 filings: 1 could not be audited, 2 with findings, 1 clean." in text
    assert "\x1b" not in text + done.stderr


def test_a_terminal_shows_progress_with_the_time_left(batch):
    batch.zips(4)
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "auditflow", "screen", batch.folder, "--rules", "core"]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    )
    assert "4 of 4 filings, about 0:00:00 left" in os.read(ours, 100_000).decode()
    assert b"\x1b" not in done.stdout
    os.close(ours)
    os.close(theirs)


def test_it_works_without_fork(batch, screen):
    batch.zips(3)
    script = "import os; from auditflow.cli import main; del os.fork; main()"
    arguments = ["screen", batch.folder, "--rules", "core", "--format", "jsonl", "--jobs", "1"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (1, screen(batch.folder, "--no-store").stdout)


def test_real_filings_in_one_worker_match_their_own_audits(shared, screen, run):
    names = ["qmis-q1-2023", "qmis-q2-2024"]  # one filer, so their own concepts share names
    filings = [shared / "filings" / f"{name}.zip" for name in names]
    last = reports(screen(*filings, "--jobs", 1, "--offline").stdout)[-1]
    alone = run("audit", filings[-1], "--rules", "core", "--format", "json", "--offline")
    assert last == json.loads(alone.stdout)


def test_many_unchecked_rules_are_counted_and_not_listed(draft, invoke):
    draft.fact("Goodwill", "abc")
    path = draft.write()
    assert "No rule was fully checked." in invoke("audit", path, "--rules", "dqc,tieout").stdout
    assert "No rule was fully checked, but for validity." in invoke("audit", path).stdout
    summary = invoke("screen", path, "--rules", "all", "--jobs", 1).stdout
    assert " rules not fully checked" in summary and "0126" not in summary


def test_it_works_where_the_temporary_folder_is_too_long_for_a_socket(batch, run, tmp_path):
    (folder := tmp_path / ("t" * 120)).mkdir()
    filing = batch.zip("a", findings=1)
    done = run("screen", filing, "--rules", "core", env=os.environ | {"TMPDIR": str(folder)})
    assert (done.returncode, done.stderr) == (1, "")
