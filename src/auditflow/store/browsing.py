"""Queries that only the review app's pages make."""

from typing import NamedTuple

import sqlalchemy as sa

from auditflow.results.coverage import Workpaper
from auditflow.store import loading
from auditflow.store.rows import WORKPAPER
from auditflow.store.store import Store
from auditflow.store.tables import rule_results, runs, screened


class Outcomes(NamedTuple):
    """A screening's filings."""

    with_findings: int
    not_fully_checked: int  # and with no finding
    nothing_checked: int
    clean: int
    numbers: int
    tied: int


def workpaper(store: Store, run: int) -> Workpaper | None:
    with store.database.reading() as connection:
        content = loading.document(connection, run, WORKPAPER)
    return Workpaper.model_validate(content) if content else None


def outcomes(store: Store, screening: int) -> Outcomes:
    failed, unchecked = runs.c.violations > 0, runs.c.unchecked_rules > 0
    has_checks = sa.exists().where(rule_results.c.run == runs.c.id, rule_results.c.checked > 0)
    checked = has_checks & runs.c.numbers.is_distinct_from(0)  # as `is_nothing_checked` has it
    quiet = ~failed & ~unchecked
    kinds = (failed, ~failed & unchecked, quiet & ~checked, quiet & checked)
    select = (
        sa.select(*(sa.func.count().filter(kind) for kind in kinds))
        .add_columns(*(sa.func.coalesce(sa.func.sum(c), 0) for c in (runs.c.numbers, runs.c.tied)))
        .where(runs.c.id.in_(sa.select(screened.c.run).filter_by(screening=screening)))
    )
    with store.database.reading() as connection:
        return Outcomes._make(connection.execute(select).one())


def identical_files(store: Store, screening: int) -> list[tuple[int, list[str]]]:
    """Each run that stands for several of a screening's files, with their names."""
    select = sa.select(screened.c.run, screened.c.source).filter_by(screening=screening)
    names: dict[int, list[str]] = {}
    with store.database.reading() as connection:
        for run, source in connection.execute(select.order_by(screened.c.source)):
            names.setdefault(run, []).append(source)
    return [(run, sources) for run, sources in names.items() if run and sources[1:]]
