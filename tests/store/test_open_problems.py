"""The queue's default view, and the filters that the app's charts link to."""

import json

import pytest

from auditflow.errors import UsageError
from auditflow.store import FindingQuery
from auditflow.store.query import OPEN_PROBLEMS, with_queue_defaults


def test_open_problems_are_the_current_drafts_unreviewed_and_confirmed(store, filing, command):
    first = store.save(filing(goodwill=-7).audit())
    store.save(current := filing().audit())

    def count(**filters):
        return store.count(with_queue_defaults(FindingQuery(**filters)))

    assert (store.count(FindingQuery()), store.count(OPEN_PROBLEMS), count()) == (4, 2, 2)
    assert (count(drafts="all"), count(run=first)) == (4, 2)
    listed = json.loads(command("findings", "--current", "--format", "json").stdout)["findings"]
    assert {row["id"] for row in listed} == {finding.id for finding in current.findings}
    for state, left in (("waived", 1), ("confirmed", 2), ("false_positive", 1)):
        store.review(current.findings[0].id, state, by="Reviewer", note="Seen.")
        assert (count(), count(review="any")) == (left, 2)
    assert count(review="open") == 2


def test_a_range_of_periods_includes_its_ends(store, filing):
    for end in ("2024-03-31", "2024-06-30", "2025-03-31"):
        store.save(filing(end=end).audit("0015"))

    def ends(**filters):
        return sorted(row.period_end for row in store.findings(FindingQuery(**filters)))

    assert ends(period_from="2024-06-30") == ["2024-06-30", "2025-03-31"]
    assert ends(period_to="2024") == ["2024-03-31", "2024-06-30"]
    assert ends(period_from="2024-04", period_to="2024-06-30") == ["2024-06-30"]
    with pytest.raises(UsageError, match="write 2024"):
        ends(period_to="soon")
