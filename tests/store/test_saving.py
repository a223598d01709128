import shutil
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from auditflow import audit
from auditflow.results.usage import ModelUsage
from auditflow.store import FindingQuery, NotStoredError, StoreError, tables

CORE = ["0015", "0117", "0126"]
EVERYTHING = FindingQuery()


def changed(model, **fields):
    return model.model_copy(update=fields)


def listed(store):
    return sorted((row.rule_number, row.run) for row in store.findings(EVERYTHING))


def without_lists(draft):
    """The audit of a machine that lacks rule 0015's lists."""
    path = draft.write()
    for file in draft.taxonomy.rglob("*.csv"):
        file.unlink()
    result = audit(path, rules="core", offline=True)
    assert result.rules[0].status == "undecided"
    return result


def test_a_result_comes_back_whole(store, example):
    assert example.layouts
    loaded = store.load(store.save(example))
    assert loaded == example
    assert loaded.model_dump_json() == example.model_dump_json()


def test_a_real_filing_comes_back_whole(store, shared):
    result = audit(min((shared / "planted").glob("*.zip")), offline=True)
    assert len(result.findings) > 10
    assert store.load(store.save(result)) == result


@pytest.mark.parametrize("amount", ["-0.00001", "-123456789012345678901234567890.123456789"])
def test_amounts_stay_exact(store, filing, amount):
    store.save(filing(goodwill=amount).audit("0015"))
    [row] = store.findings(EVERYTHING)
    assert (row.reported, row.decimals) == (Decimal(amount), "INF")
    assert store.finding(row.id).finding.reported == Decimal(amount)


def test_text_that_a_database_cannot_hold_does_not_lose_the_audit(store, example):
    first = example.findings[0]
    step = changed(first.trail[0], tool="no\0tool", error="no\0such tool", arguments={"a": "\0"})
    findings = [changed(first, trail=[step, *first.trail[1:]])]
    filing = changed(example.filing, source="caf\udce9.zip")
    loaded = store.load(store.save(changed(example, filing=filing, findings=findings)))
    assert loaded.findings == findings
    assert loaded.filing.source == "caf\ufffd.zip"


def test_the_same_audit_again_adds_nothing(store, filing, tmp_path):
    draft = filing()
    first = store.save(draft.audit())
    moved = shutil.copytree(draft.folder, tmp_path / "moved")
    assert store.save(audit(moved, rules="core", offline=True)) == first
    assert [run.source for run in store.runs()] == [str(moved)]
    assert listed(store) == [("0015", first), ("0126", first)]


def test_an_audit_of_fewer_rules_supersedes_only_those(store, filing):
    draft = filing()
    whole, part = store.save(draft.audit()), store.save(draft.audit("0015"))
    assert listed(store) == [("0015", part), ("0126", whole)]
    assert store.count(FindingQuery(run=whole)) == 2
    store.save(draft.audit())
    assert listed(store) == [("0015", whole), ("0126", whole)]
    assert [run.id for run in store.runs(latest=True)] == [whole]


def test_a_finding_that_a_later_release_drops_is_kept_but_not_listed(store, filing):
    result = filing().audit("0015")
    old = store.save(result)
    store.save(changed(result, findings=[], versions=changed(result.versions, auditflow="9")))
    assert listed(store) == []
    kept = store.finding(result.findings[0].id)
    assert (kept.run, kept.standing) == (old, False)


def test_an_audit_that_lacks_a_taxonomy_hides_no_finding(store, filing):
    draft = filing()
    whole, short = store.save(draft.audit()), store.save(without_lists(draft))
    assert listed(store) == [("0015", whole), ("0126", short)]


def test_only_the_same_content_rules_and_versions_count_as_finished(store, filing):
    result = filing().audit()
    sha256 = result.filing.sha256
    store.save(changed(result, versions=changed(result.versions, auditflow="0.0.1")))
    store.save(changed(result, versions=changed(result.versions, rules="DQC v1")))
    assert store.finished_run(sha256, CORE) is None
    run = store.save(result)
    assert store.finished_run(sha256, reversed(CORE)) == run
    assert store.finished_run(sha256, CORE[:2]) is None
    assert store.finished_run("0" * 64, CORE) is None


def test_a_models_audit_does_not_stand_in_for_the_built_in_auditors(store, example):
    usage = ModelUsage.model_validate(
        dict.fromkeys(ModelUsage.model_fields, 0) | {"models": {"forensic": "m", "compliance": "m"}}
    )
    run = store.save(changed(example, usage=usage))
    assert (store.load(run).usage, store.runs()[0].model) == (usage, "m")
    assert store.finished_run(example.filing.sha256, CORE) is None


def test_an_audit_that_lacks_a_taxonomy_is_not_finished(store, filing):
    result = without_lists(filing())
    store.save(result)
    assert store.finished_run(result.filing.sha256, CORE) is None


def test_an_audit_that_the_filing_leaves_undecided_is_finished(store, filing):
    draft = filing(goodwill=5, assets=1000)
    draft.fact("Land", "a lot", "2024-12-31")
    result = draft.audit()
    assert result.exit_status == 3
    assert store.save(result) == store.finished_run(result.filing.sha256, CORE)


def test_a_save_that_fails_midway_leaves_nothing(store, example):
    last = example.findings[-1]
    broken = changed(last, auditors=last.auditors * 2)  # two reports of one role
    with pytest.raises(StoreError, match="cannot be written"):
        store.save(changed(example, findings=[*example.findings[:-1], broken]))
    with store.database.reading() as connection:
        for table in tables.metadata.tables.values():
            assert not connection.execute(table.select()).all()


def test_audits_of_one_filing_at_once_leave_one_standing(store, example):
    versions = [changed(example.versions, auditflow=str(n // 2)) for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        runs = set(pool.map(store.save, (changed(example, versions=v) for v in versions)))
    assert len(runs) == 4
    assert [row.id for row in store.findings(EVERYTHING)] == [f.id for f in example.findings]


def test_a_screening_is_resumed_and_a_mended_failure_is_cleared(store, filing):
    result = filing().audit()
    sources = [result.filing.source, "x" * 5000]
    screening = store.start_screening("Quarter", sources, CORE)
    for source in sources:
        store.record_failure(source, "it hung", screening=screening)
    assert store.start_screening("Quarter", sources[::-1], CORE) == screening
    run = store.save(result, screening=screening)
    store.finish_screening(screening)
    [found] = store.screenings()
    assert (found.total, found.audited, found.failed) == (2, 1, 1)
    assert found.finished_at >= found.started_at
    assert [f.source for f in store.failures()] == [sources[1]]
    assert store.failures(screening) == store.failures()
    assert [row.id for row in store.runs(screening=screening)] == [run]
    assert store.count(FindingQuery(screening=screening)) == 2
    assert store.count(FindingQuery(screening=store.start_screening("Other", ["y"], CORE))) == 0


@pytest.mark.parametrize("number", [0, 7, 10**30])
def test_an_unknown_run_or_screening_is_named(store, number):
    for ask in (store.load, store.screening):
        with pytest.raises(NotStoredError, match=str(number)):
            ask(number)
