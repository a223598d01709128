import io
import json
import os
import pty
import subprocess
import sys

import openpyxl
from support.packing import rewritten

import auditflow
from auditflow.report.formats import Format, render

OPTIONS = ("--rules", "core", "--offline")


def words(text):
    return " ".join(text.split())


def test_the_example_is_repaired_and_a_printed_figure_is_marked(run, example, tmp_path):
    done = run("fix", example, "--output", tmp_path / "copy", "--yes", "--offline")
    text = words(done.stdout)
    assert (done.returncode, text.count("CHANGES A PRINTED FIGURE")) == (0, 1)
    assert "printed figure 41,850 -> 48,150" in text
    assert "3 repairs, 1 of them to printed figures: 3 findings fixed." in text
    assert auditflow.audit(tmp_path / "copy", offline=True).findings == []


def test_it_asks_and_does_not_guess(run, sheet, tmp_path):
    page, copy = sheet(Goodwill=-77_350), tmp_path / "copy"
    silent = run("fix", page, "-o", copy, *OPTIONS, input="")
    assert (silent.returncode, copy.exists()) == (2, False)
    assert "nothing was written; pass --yes or --only ID" in silent.stderr
    declined = run("fix", page, "-o", copy, *OPTIONS, input="what?\nn\n")
    assert (declined.returncode, (copy / "ex.htm").read_bytes()) == (1, page.read_bytes())
    assert "is an unchanged copy" in words(declined.stdout)
    taken = run("fix", page, "-o", copy, *OPTIONS, "--format", "json", input="y\n")
    assert "sign minus -> none" in words(taken.stderr)
    report = json.loads(taken.stdout)
    assert (taken.returncode, len(report["fixed"]), report["audit"]["findings"]) == (0, 2, [])
    assert not list(tmp_path.glob(".auditflow-*"))


def test_a_waived_finding_is_repaired_only_by_name(run, sheet, tmp_path):
    page = sheet(Goodwill=-77_350)
    options = ("--rules", "0015", "--offline", "--format", "json")
    [finding] = json.loads(run("audit", page, *options).stdout)["findings"]
    waived = run("review", finding["id"], "waived", "--note", "It is so")
    assert waived.returncode == 0, waived.stderr
    for choice, repairs in ((["--yes"], 0), (["--only", finding["id"][:8]], 1)):
        done = run("fix", page, "-o", tmp_path / "copy", *choice, *options)
        assert (done.returncode, len(json.loads(done.stdout)["repairs"])) == (0, repairs)


def on_one_line(page):
    page.write_text(page.read_text().replace("\n", "").replace("<p>(", "<p>\x9b("))


def test_a_dry_run_prints_a_patch_and_writes_nothing(run, sheet, draft, tmp_path):
    on_one_line(page := sheet())
    right = page.read_bytes()
    on_one_line(sheet(Goodwill=-77_350))
    page = page.rename(page.with_name("my draft.htm"))
    done = run("fix", draft.folder, "--dry-run", "-o", tmp_path / "copy", *OPTIONS)
    assert "Nothing was written" in words(done.stderr)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["filing", "taxonomy"]
    subprocess.run(["patch", "-p1"], input=done.stdout.encode(), cwd=draft.folder, check=True)
    assert page.read_bytes() == right


def test_a_terminal_gets_the_changed_tags_of_a_long_line_as_text(sheet):
    on_one_line(page := sheet(Goodwill=-77_350))
    rewritten(page, "77350</ix:nonFraction>", "77350</ix:nonFraction>\x9b")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "auditflow", "fix", page, "--dry-run", *OPTIONS]
    subprocess.run(command, stdout=terminal, stderr=subprocess.DEVNULL, check=True)
    shown = os.read(screen, 4000).decode()
    os.close(terminal)
    os.close(screen)
    assert 'sign="-">77350' in shown
    assert "\x9b" not in shown and "412733" not in shown


def test_reports_list_the_edits(example):
    result = auditflow.audit(example, offline=True)
    header, *rows = openpyxl.load_workbook(io.BytesIO(render(result, Format.XLSX)))["Edits"].values
    columns = ("File", "Line", "What", "Before", "After", "Changes printed figure")
    listed = [tuple(row[header.index(name)] for name in columns) for row in rows]
    assert ("lamp-20250930.htm", 186, "printed figure", "41,850", "48,150", True) in listed
    assert ("lamp-20250930.htm", 239, "sign", "minus", "none", False) in listed
    section = render(result, Format.HTML).decode().partition('<section id="edits">')[2]
    assert section.count(">Printed figure<") == 1
    assert "lamp-20250930.htm, line 186" in section
