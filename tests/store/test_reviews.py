from datetime import UTC, datetime

import pytest

from auditflow.errors import UsageError
from auditflow.store import FindingQuery, StoreError


def test_a_waiver_holds_for_the_companys_next_draft_and_no_other_company(store, filing):
    result = filing(assets=1000).audit()
    run = store.save(result)
    store.review(result.findings[0].id, "waived", by="Reviewer", note="Agreed.")
    assert store.load(run).exit_status == 0
    assert store.with_reviews(filing(assets=1001, form="10-K/A").audit()).exit_status == 0
    assert store.with_reviews(filing(assets=1000, cik="2").audit()).exit_status == 1


def test_the_last_review_is_in_force_and_all_are_kept(store, filing):
    result = filing(assets=1000).audit()
    run, id = store.save(result), result.findings[0].id
    before = datetime.now(UTC)
    states = ["waived", "false_positive", "confirmed"]
    made = [store.review(id, state, by="Zoë", note=f"{state}\nbecause") for state in states]
    assert before <= made[0].at <= datetime.now(UTC)
    assert store.finding(id).reviews == made
    assert store.findings(FindingQuery())[0].review == made[-1]
    assert store.load(run).exit_status == 1
    assert store.save(store.load(run)) == run


@pytest.mark.parametrize("change", ["UPDATE reviews SET note = 'x'", "DELETE FROM reviews"])
def test_the_database_refuses_to_change_a_review(store, example, change):
    store.save(example)
    store.review(example.findings[0].id, "waived", by="A", note="n")
    with pytest.raises(StoreError, match="append-only"), store.database.writing() as connection:
        connection.exec_driver_sql(change)


def test_a_review_needs_a_decision_a_name_and_a_reason(store, example):
    store.save(example)
    id = example.findings[0].id
    for state, by, note in [
        ("ignored", "A", "n"),
        ("waived", " ", "n"),
        ("waived", "A", "\n"),
        ("waived", "A", "n" * 10_001),
    ]:
        with pytest.raises(UsageError):
            store.review(id, state, by=by, note=note)
    assert store.finding(id).reviews == []
