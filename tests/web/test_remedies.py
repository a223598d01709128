"""A page's remedies are for someone who has only a browser."""

import ast
import html
import re
from pathlib import Path

import pytest
from support.uploading import finished, loose

import auditflow
from auditflow.web.remedies import for_browser

COMMAND_LINE = re.compile(r"(?<![\w<!-])--[a-z]{2}|`auditflow ")
# The packages whose messages reach a page.
SHOWN = "causes environment history/archive.py results rules store taxonomy validators workers xbrl"
# Arguments of Arelle's command, and refusals that only a command gives.
NOT_SHOWN = "validators/running.py results/saved.py rules/catalog.py store/accounts.py"


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", " ", page.text))


def messages(path):
    """Each string but the docstrings, with `edgar` for whatever is filled in."""
    waiting = [ast.parse(path.read_text())]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.JoinedStr):
            yield "".join(p.value if isinstance(p, ast.Constant) else "edgar" for p in node.values)
        elif isinstance(node, ast.Constant):
            yield str(node.value)
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            waiting += ast.iter_child_nodes(node)


def test_every_message_that_names_the_command_line_is_reworded():
    root = Path(auditflow.__file__).parent
    named = [root / name for name in SHOWN.split()]
    paths = {path for each in named for path in ([each] if each.is_file() else each.rglob("*.py"))}
    found = {
        message
        for path in paths - {root / name for name in NOT_SHOWN.split()}
        for message in messages(path)
        if COMMAND_LINE.search(message)
    }
    assert len(found) > 15
    # A remedy that is written apart from its cause follows a semicolon.
    left = [m for m in found if all(COMMAND_LINE.search(for_browser(t)) for t in (m, f"; {m}"))]
    assert left == []


def test_a_drafts_page_names_no_option(draft, store, client):
    draft.fact("Goodwill", -5)
    store.save(draft.audit(rules="0015,tieout"))
    assert "(--previous)" in client.get("/api/runs/1").text
    page = text_of(client.get("/runs/1"))
    assert "not compared with earlier filings; upload those" in page
    assert not COMMAND_LINE.search(page)


def test_a_missing_taxonomy_is_for_whoever_runs_the_app(draft, client, monkeypatch, tmp_path):
    draft.fact("Goodwill", -5)
    files = loose(draft)
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(tmp_path / "filing"))
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "empty"))
    [upload] = finished(client, files)
    assert "--offline" in upload["error"]
    remedy = "; ask whoever runs the app to allow downloads or to install the file."
    assert remedy in text_of(client.get("/"))


@pytest.mark.parametrize("path", ["/runs/9", "/findings/ffffffff"])
def test_a_refusal_names_no_command(client, path):
    page = client.get(path)
    assert page.status_code >= 400 and not COMMAND_LINE.search(text_of(page))


def test_a_reviewers_note_stays_as_it_is(store, client, example):
    note, id = "Checked (--validator edgar); raise --timeout", example.findings[0].id
    store.review(id, "waived", by="Controller", note=note)
    page = text_of(client.get(f"/findings/{id}"))
    assert note in page and not COMMAND_LINE.search(page.replace(note, ""))
