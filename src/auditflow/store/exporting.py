"""What an export says of findings beyond their own rows."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from auditflow.results.causes import Cause, findings_of
from auditflow.store import loading
from auditflow.store.draft_places import draft_places
from auditflow.store.records import ExportedRow, FindingRow
from auditflow.store.rows import RESULT
from auditflow.store.store import Store

_BATCH = 500
_UNEXPORTED: dict[str, list[object]] = {"edits": [], "paths": [], "evidence": []}


class _Run(NamedTuple):
    titles: dict[str, str]  # by rule
    causes: dict[str, Cause]  # the best, by finding


def exported(store: Store, rows: Iterable[FindingRow]) -> Iterator[ExportedRow]:
    runs: dict[int, _Run] = {}
    remaining = iter(rows)
    while some := list(islice(remaining, _BATCH)):
        runs |= {run: _run(store, run) for run in {row.run for row in some} - runs.keys()}
        drafts = draft_places(store, (row.sha256 for row in some))
        for row in some:
            run, draft = runs[row.run], drafts.get(row.sha256)
            yield ExportedRow(
                **vars(row),
                rule_title=run.titles.get(row.rule_number),
                best_cause=run.causes.get(row.id),
                draft=draft.number if draft else None,
                draft_is_current=draft.is_current if draft else None,
            )


def _run(store: Store, run: int) -> _Run:
    """Only the result's document says whether a repair is singled out."""
    with store.database.reading() as connection:
        result = loading.document(connection, run, RESULT)
    causes = (Cause.model_validate(cause | _UNEXPORTED) for cause in reversed(result["causes"]))
    return _Run(
        {rule["rule"]: rule["title"] for rule in result["rules"]},
        {id: cause for cause in causes for id in findings_of(cause)},
    )
