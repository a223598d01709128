import json
import shutil

from support.draft import SUM

from auditflow.audit import EXAMPLE
from auditflow.store import Store


def diff(command, *arguments):
    done = command("diff", *arguments, "--format", "json")
    changes = json.loads(done.stdout)
    kinds = ("fixed", "introduced", "not_rechecked")
    concepts = {kind: [finding["concept"] for finding in changes[kind]] for kind in kinds}
    return done.exit_code, changes | concepts


def test_an_amendment_fixes_one_finding_and_introduces_another(filing, command):
    old, new = filing(assets=1000).write(), filing(goodwill=5, form="10-K/A").write()
    status, changes = diff(command, old, new, "--rules", "core")
    assert (changes["fixed"], changes["introduced"]) == (["us-gaap:Goodwill"], ["us-gaap:Assets"])
    assert (status, changes["remaining"], changes["warnings"]) == (1, [], [])


def test_a_finding_with_a_new_amount_remains(filing, command):
    done = command("diff", filing().write(), filing(assets=1700).write(), "--rules", "core")
    assert done.exit_code == 0
    assert "0 fixed, 0 introduced, 2 remaining." in done.stdout
    assert "was reported as 1,500" in done.stdout


def test_a_filing_is_audited_under_the_stored_runs_rules(filing, command):
    with Store() as store:
        run = store.save(filing().audit("0015"))
    status, changes = diff(command, f"run:{run}", filing(goodwill=5).write())
    assert (status, changes["fixed"], changes["introduced"]) == (0, ["us-gaap:Goodwill"], [])


def test_what_was_not_checked_again_is_not_called_fixed(filing, command):
    draft = filing()
    with Store() as store:
        store.save(draft.audit())
        store.save(draft.audit("0117,0126"))
    status, changes = diff(command, "run:1", "run:2")
    assert (status, changes["fixed"], changes["not_rechecked"]) == (3, [], ["us-gaap:Goodwill"])
    assert "may have been there before" in diff(command, "run:2", "run:1")[1]["warnings"][0]


def test_a_waived_finding_that_comes_back_fails_only_if_it_has_changed(filing, command):
    result = filing(assets=1000).audit()
    with Store() as store:
        store.save(result)
        store.review(result.findings[0].id, "waived", by="A", note="n")
    old, new = filing(goodwill=5, assets=1000).write(), filing(goodwill=-6, assets=1000).write()
    status, changes = diff(command, old, new, "--rules", "core")
    assert (status, changes["introduced"]) == (1, ["us-gaap:Goodwill"])
    assert "It was -5 against 5; now it is -6 against 6" in changes["warnings"][0]
    status, changes = diff(command, old, filing(assets=1001).write(), "--rules", "core")
    assert (status, changes["introduced"]) == (0, ["us-gaap:Goodwill"])


def test_other_periods_and_companies_are_pointed_out(filing, command):
    old = filing().write()
    for other, warning in (({"end": "2026-12-31"}, "periods"), ({"cik": "2"}, "companies")):
        _, changes = diff(command, old, filing(**other).write(), "--rules", "core")
        assert f"different {warning}" in changes["warnings"][0]


def test_a_side_that_cannot_be_had_is_named(filing, command):
    for missing, cause in (("run:9", "no run 9"), ("nowhere.zip", "nowhere.zip: no such file")):
        done = command("diff", filing().write(), missing)
        assert done.exit_code == 2
        assert cause in done.stderr


def test_what_a_rule_now_skips_is_not_called_fixed(filing, command):
    without_sums, without_lines = filing(), filing()
    without_sums.arcs[:] = [arc for arc in without_sums.arcs if SUM not in arc]
    without_sums.show("BalanceSheet", "Cash", "Land", "Assets")
    del without_lines.facts[-4:-2]  # cash and land
    for new in (without_sums, without_lines):
        status, changes = diff(command, filing().write(), new.write(), "--rules", "0126")
        assert (status, changes["fixed"], changes["not_rechecked"]) == (3, [], ["us-gaap:Assets"])


def test_a_skip_elsewhere_leaves_a_finding_fixed(filing, command):
    old, new = filing(), filing(assets=1000)
    new.show("Income", "Revenues")
    assert new.audit("0126").rules[0].skipped
    status, changes = diff(command, old.write(), new.write(), "--rules", "0126")
    assert (status, changes["fixed"]) == (0, ["us-gaap:Assets"])


def test_a_skip_of_the_same_line_in_another_period_leaves_a_finding_fixed(
    command, tmp_path, monkeypatch
):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(EXAMPLE.parent / "taxonomy"))
    page = next(shutil.copytree(EXAMPLE, tmp_path / "new").glob("*.htm"))
    page.write_text(page.read_text().replace("41,850", "48,150"))
    status, changes = diff(command, EXAMPLE, page, "--rules", "0117")
    assert (status, len(changes["fixed"]), changes["not_rechecked"]) == (0, 1, [])


def test_a_skip_beyond_those_that_are_named_is_not_called_fixed(filing, command):
    old, new = filing(), filing()
    new.arcs[:] = [arc for arc in new.arcs if SUM not in arc]
    for number in range(11):
        new.show(f"Activity{number}", "Revenues")
    new.roles[new.role("BalanceSheet")] = "0099 - Statement - BalanceSheet"  # the last
    [skip] = new.audit("0126").rules[0].skipped
    assert (skip.count, "BalanceSheet" in skip.subjects) == (12, False)
    status, changes = diff(command, old.write(), new.write(), "--rules", "0126")
    assert (status, changes["not_rechecked"]) == (3, ["us-gaap:Assets"])
