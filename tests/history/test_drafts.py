"""The numbers that `diff` lists, and the exit status under `--fail-on`."""

import json

import pytest
from support.company import POSITION
from support.draft import BEFORE, NOW

import auditflow
from auditflow.store import Store


@pytest.fixture
def drafts(company):
    old = company.annual(2025, "old")
    old.fact("Goodwill", 70)
    old.fact("Land", 5)
    old.fact("Land", 5)
    new = company.annual(2025, "new", last_year=POSITION | {"Cash": 1430}, total=8050)
    new.fact("LongTermDebt", 12)
    new.fact("Land", 5)
    new.fact("Land", 6)
    new.fact("Assets", 8000, decimals=-3)
    new.labels["Cash"] = "[red]Cash\x9b"
    return old.write(), new.write()


def test_diff_lists_the_numbers_that_changed(drafts, invoke):
    done = invoke("diff", *drafts, "--rules", "0015", "--format", "json")
    assert {
        kind: [(each["concept"], each["period"], each["old"], each["new"]) for each in changes]
        for kind, changes in json.loads(done.stdout)["numbers"].items()
    } == {
        "changed": [("us-gaap:Cash", BEFORE, "4130", "1430"), ("us-gaap:Land", NOW, "5", "6")],
        "added": [("us-gaap:LongTermDebt", NOW, None, "12")],
        "removed": [("us-gaap:Goodwill", NOW, "70", None)],
    }
    done = invoke("diff", *drafts, "--rules", "0015")
    assert done.exit_code == 0
    assert "Numbers: 2 changed, 1 added, 1 removed." in done.stdout
    assert "2024-12-31: 4,130 to 1,430 USD" in done.stdout
    assert "[red]Cash" in done.stdout and "\x9b" not in done.stdout


def test_diff_compares_a_stored_runs_numbers_unless_an_earlier_release_made_it(drafts, invoke):
    result = auditflow.audit(drafts[0], rules="0015")
    with Store() as store:
        store.save(result.model_copy(update={"numbers": None}))
    assert "Numbers were not compared" in invoke("diff", "run:1", drafts[1]).stdout
    changes = json.loads(invoke("diff", "run:1", drafts[1], "--format", "json").stdout)
    assert changes["numbers"] is None
    invoke("audit", drafts[0], "--rules", "0015")
    stored, read = (
        json.loads(invoke("diff", old, drafts[1], "--rules", "0015", "--format", "json").stdout)
        for old in ("run:1", drafts[0])
    )
    assert stored["numbers"] == read["numbers"] and len(read["numbers"]["changed"]) == 2


@pytest.mark.parametrize("command", ["audit", "explain", "screen"])
def test_fail_on_error_lets_a_warning_pass_but_nothing_unchecked(company, invoke, command):
    def status(draft, rules, *options):
        return invoke(command, draft.write(), "--rules", rules, *options).exit_code

    draft = company.annual(2025)
    draft.fact("ex:Loose", 5, dims={"srt:RangeAxis": "ex:OddMember"})
    draft.cube("Loose", ["ex:Loose"], {"srt:RangeAxis": ["ex:OddMember"]})
    assert status(draft, "0001") == status(draft, "0001", "--fail-on", "warning") == 1
    assert status(draft, "0001", "--fail-on", "error") == 0
    draft.fact("Goodwill", -5)
    assert status(draft, "0001,0015", "--fail-on", "error") == 1
    draft.fact("Land", "many")
    assert status(draft, "0001", "--fail-on", "error") == 3
