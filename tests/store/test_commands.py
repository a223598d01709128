import csv
import io
import json

import pytest

from auditflow.errors import UsageError


def test_from_audit_to_waiver(database_url, filing, command):
    path = filing(assets=1000).write()
    audited = command("audit", path, "--rules", "core", "--format", "json")
    [finding] = json.loads(audited.stdout)["findings"]
    assert audited.exit_code == 1
    assert finding["id"] in command("findings", "--company", "test").stdout
    assert "Not reviewed" in command("review", finding["id"]).stdout
    command("review", finding["id"], "false-positive", "--by", "Kim", "--note", "Looks right.")
    assert command("audit", path, "--rules", "core").exit_code == 1
    history = command("review", finding["id"][:6], "waived", "--note", "Agreed.").stdout
    assert "Kim" in history and "Agreed." in history
    again = command("audit", path, "--rules", "core")
    assert (again.exit_code, "1 waived" in again.stdout) == (0, True)
    assert command("audit", path, "--rules", "core", "--no-store").exit_code == 1
    [row] = json.loads(command("findings", "--review", "waived", "--format", "json").stdout)[
        "findings"
    ]
    assert (row["id"], row["reported"], row["review"]["note"]) == (finding["id"], "-5", "Agreed.")
    assert "1 waived" in " ".join(command("runs").stdout.split())


def test_no_store_and_the_example_leave_no_store(filing, command, tmp_path):
    assert command("audit", filing().write(), "--rules", "core", "--no-store").exit_code == 1
    assert command("audit", "--example").exit_code == 1
    assert not (tmp_path / "store.db").exists()
    assert "Nothing has been audited" in command("findings").stdout
    assert json.loads(command("findings", "--format", "json").stdout)["findings"] == []


def test_a_store_that_cannot_be_written_does_not_cost_the_report(filing, run, tmp_path):
    (tmp_path / "store.db").mkdir()
    done = run("audit", filing().write(), "--rules", "core", "--format", "json")
    assert done.returncode == 2
    assert len(json.loads(done.stdout)["findings"]) == 2
    [line] = done.stderr.splitlines()
    assert "was not stored" in line and "--no-store" in line


def test_a_table_says_when_there_is_more(store, example, command):
    store.save(example)
    first, _, last = (finding.id for finding in example.findings)
    page = command("findings", "--limit", "2").stdout
    assert first in page and last not in page and "--offset 2" in page
    page = command("findings", "--limit", "2", "--offset", "2").stdout
    assert last in page and first not in page and "--offset" not in page
    assert "No stored finding matches" in command("findings", "--form", "8-K").stdout


def test_a_narrow_terminal_cuts_no_id_or_amount(store, filing, command, monkeypatch):
    store.save(result := filing(goodwill=-123456789012345).audit())
    monkeypatch.setenv("COLUMNS", "30")
    page = command("findings").stdout
    assert all(f.id in page for f in result.findings) and "-123,456,789,012,345" in page


def test_a_filings_text_and_a_note_stay_text(store, filing, command):
    name = '=HYPERLINK("x") [bold]Co\u202e'
    store.save(result := filing(name=name).audit("0015"))
    id = result.findings[0].id
    store.review(id, "confirmed", by="@me", note="+1\x1b[2J")
    text = command("findings", "--format", "csv").stdout_bytes.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(text))
    assert [row[c][:2] for c in ("entity", "reviewed_by", "review_note")] == ["'=", "'@", "'+"]
    assert row["reported"] == "-5"
    for arguments in (
        ["findings"],
        ["runs"],
        ["trail", id],
        ["review", id],
        ["diff", "run:1", "run:1"],
    ):
        shown = command(*arguments).stdout
        assert "[bold]Co" in shown
        assert "\x1b" not in shown and "\u202e" not in shown
    assert (
        json.loads(command("findings", "--format", "json").stdout)["findings"][0]["entity"] == name
    )


def test_trail_shows_every_step(store, example, command):
    store.save(example)
    finding = example.findings[1]
    lines = command("trail", finding.id).stdout.splitlines()
    calls = [line.partition("(")[0].split() for line in lines]
    steps = [[step.id, step.tool] for step in finding.trail]
    assert [call for call in calls if call in steps] == steps
    assert any("InventoryNet, 2025-09-30 = 9,420,000" in line for line in lines)
    shown = json.loads(command("trail", finding.id, "--format", "json").stdout)
    assert shown["finding"] == finding.model_dump(mode="json")


def test_trail_answers_the_reverse_question(store, example, command):
    run = store.save(example)
    finding = example.findings[1]
    part = finding.arithmetic.parts[0].fact
    for question in (
        ["--concept", part.concept],
        ["--concept", part.concept, "--period", part.period],
        ["--fact", part.fact, "--run", run],
    ):
        found = json.loads(command("trail", *question, "--format", "json").stdout)["findings"]
        assert [row["id"] for row in found] == [finding.id]


def test_a_rule_of_the_catalogue_or_of_the_store_can_be_asked_for(store, example, command):
    retired = example.rules[0].model_copy(update={"rule": "9999"})
    store.save(example.model_copy(update={"rules": [*example.rules, retired]}))
    for rule in ("9999", "0004"):
        assert "No stored finding matches" in command("findings", "--rule", rule).stdout
    assert "Expected or limit" in command("findings", "--rule", "126", "--run", 1).stdout


def test_runs_tell_drafts_apart_and_count_unchecked_rules(store, example, command):
    rules = [rule.model_copy(update={"reason": "unread"}) for rule in example.rules]
    for name in ("first", "second"):
        draft = example.filing.model_copy(update={"source": f"/q3/{name}.zip", "sha256": name})
        store.save(example.model_copy(update={"filing": draft, "rules": rules}))
    shown = command("runs").stdout
    assert shown.index("(second.zip)") < shown.index("(first.zip)")
    outcomes = " ".join(line[shown.index("Outcome") :].strip() for line in shown.splitlines())
    assert "3 findings under 3 rules; 3 rules not fully checked" in " ".join(outcomes.split())


def test_failures_are_listed(store, command):
    store.record_failure("big.zip", "it passed the memory limit")
    assert "it passed the memory limit" in command("runs", "--failed").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["findings", "--min-trust", "2"], "--min-trust"),
        (["findings", "--max-conflict", "nan"], "--max-conflict"),
        (["findings", "--review", "done"], "--review"),
        (["findings", "--run", 10**20], "--run"),
        (["findings", "--run", 99], "no run 99"),
        (["findings", "--period", "2024-13"], "not the end of a filing's period"),
        (["findings", "--period", "2023-02-29"], "not the end of a filing's period"),
        (["findings", "--rule", "0126,9999", "--format", "csv"], "has a rule 9999"),
        (["findings", "--rule", "ACME"], "has a rule ACME"),
        (["trail"], "name a finding's id"),
        (["trail", "abcd", "--concept", "Cash"], "name a finding's id"),
        (["trail", "abcd"], "no finding 'abcd'"),
        (["review", "abcd", "waived"], "--note"),
        (["review", "abcd", "--note", "n"], "name the decision"),
    ],
)
def test_misuse_names_its_cause(command, arguments, cause):
    with pytest.raises(UsageError, match=cause):
        command(*arguments)
