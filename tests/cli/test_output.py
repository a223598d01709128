"""An output replaces no input, and one that is cut short does not pass for a result."""

import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from auditflow.cli.app import build_app
from auditflow.errors import UsageError
from auditflow.report.formats import Format


def command(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)))


@pytest.fixture
def files(draft, tmp_path, monkeypatch):
    """A filing as a folder and as a zip, stored as run 1, with links to its files."""
    draft.fact("Goodwill", -5)
    draft.write().rename(draft.folder / "main.xml")
    monkeypatch.chdir(tmp_path)
    shutil.make_archive("f", "zip", draft.folder)
    assert command("audit", "f.zip", "--format", "json", "-o", "saved.json").exit_code == 1
    Path("soft").symlink_to("f.zip")
    Path("hard").hardlink_to("f.zip")
    Path("schema").hardlink_to("filing/ex.xsd")
    Path("scores.json").write_text('{"id": 1}\n')
    Path("filing/set.jsonl").write_text('{"id": 1}\n')


@pytest.mark.parametrize(
    "line",
    [
        "audit f.zip -o f.zip",
        "audit f.zip -o soft",
        "audit soft -o filing/../f.zip",
        "audit f.zip -o hard",
        "audit f.zip/main.xml -o f.zip",
        "audit filing -o filing/ex.xsd",
        "audit filing -o schema",
        "audit filing/main.xml -o filing/ex.xsd",
        "audit f.zip -o store.db --no-store",
        "audit f.zip -o store.db-wal",
        "audit f.zip --replay saved.json -o saved.json",
        "check f.zip --rule 0015 --concept Goodwill --period 2025-12-31 -o f.zip",
        "ask f.zip anything? -o f.zip",
        "report 1 -o f.zip",
        "report 1 -o store.db",
        "eval score scores.json -o .",
        "eval build --filings filing --expected filing -o filing/set.jsonl",
    ],
)
def test_an_output_may_not_replace_an_input_or_the_store(files, line):
    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = contents()
    refusal = command(*line.split()).exception
    assert isinstance(refusal, UsageError) and "give --output another path" in str(refusal)
    assert contents() == before


@pytest.mark.parametrize("format", Format)
def test_a_report_in_the_filings_folder_can_be_written_again(files, format):
    output = Path(f"filing/report.{format}")
    for filing in ("filing", "filing", "filing/main.xml"):
        done = command("audit", filing, "--format", format, "-o", output)
        assert (done.exit_code, type(done.exception)) == (1, SystemExit)


def start(line, **options):
    arguments = [sys.executable, "-m", "auditflow", *line.split()]
    return subprocess.run(arguments, **{"stderr": subprocess.PIPE, "text": True} | options)


def small_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_short_write_ends_with_status_2(files, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with open("out", "wb") as out:
        done = start("audit f.zip --no-store --format json", stdout=out, preexec_fn=small_files)
    assert done.returncode == 2
    assert (
        done.stderr == "auditflow: the output is incomplete (File too large); send it elsewhere\n"
    )


def test_a_short_write_leaves_the_earlier_report(files):
    before = Path("saved.json").read_bytes(), set(os.listdir())
    done = start("audit f.zip --no-store --format html -o saved.json", preexec_fn=small_files)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert (Path("saved.json").read_bytes(), set(os.listdir())) == before


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    "line",
    ["--help", "--version", "report 1", "findings", "findings --format json", "screen f.zip -j 1"],
)
def test_a_closed_pipe_ends_quietly_with_status_2(files, closed_pipe, line):
    done = start(line, stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (2, "")


def test_no_standard_output_at_all_is_a_failure(files):
    done = start("runs", preexec_fn=lambda: os.close(1))
    assert (done.returncode, "the output is incomplete" in done.stderr) == (2, True)


def test_a_closed_standard_error_changes_no_status(files, closed_pipe):
    assert start("report 9", stderr=closed_pipe).returncode == 2
    done = start(
        "audit f.zip --rules 0126 --format csv", stderr=closed_pipe, stdout=subprocess.PIPE
    )
    assert (done.returncode, "entity,form" in done.stdout) == (3, True)
