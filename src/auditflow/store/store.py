"""The store's public API. Each method that writes is one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from importlib.metadata import version
from typing import Self

import sqlalchemy as sa

from auditflow.results import AuditResult
from auditflow.results.review import Review
from auditflow.rules import catalog
from auditflow.settings import Settings
from auditflow.store import listing, loading, problems, reviews, saving, screenings, tables
from auditflow.store.database import Database, NotStoredError
from auditflow.store.query import FindingQuery
from auditflow.store.records import (
    Count,
    Failure,
    FindingRow,
    Problem,
    RunRow,
    Screening,
    StoredFinding,
)

_installed = cache(version)


class Store:
    """Opens `url`, or else the user's store, and creates or upgrades it if need be.

    Threads may share one, and any number of processes may each open their own.
    Whatever goes wrong in the database is a StoreError.
    """

    def __init__(self, url: str | None = None) -> None:
        self.database = Database(url or Settings().database_url)

    def close(self) -> None:
        self.database.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save(
        self, result: AuditResult, *, screening: int | None = None, received: datetime | None = None
    ) -> int:
        """Returns the run. A result equal to a stored one makes that run the latest again.

        `received` orders a new filing among its report's drafts; by default it is now.
        """
        with self.database.writing() as connection:
            is_upload = received is not None and screening is None
            run = saving.save(connection, result, received, restores=is_upload)
            source = result.filing.source
            screenings.record_success(connection, source, run, screening, is_path=not is_upload)
            return run

    def record_failure(
        self, source: str, error: str, *, sha256: str | None = None, screening: int | None = None
    ) -> None:
        """The failure is listed until that source is audited, or fails again."""
        with self.database.writing() as connection:
            screenings.record_failure(connection, source, error, sha256, screening)

    def finished_run(self, sha256: str, rules: Iterable[str], *, final: bool = True) -> int | None:
        """A stored run of this content and these rules, which `screen` need not repeat. With
        `final` off, one that lacked a taxonomy file."""
        same = sa.select(tables.runs.c.id).filter_by(
            sha256=sha256,
            auditflow_version=_installed("auditflow-xbrl"),
            rules_version=catalog.version(),
            rule_set=saving.rule_set(rules),
            model=None,
            final=final,
        )
        with self.database.reading() as connection:
            run: int | None = connection.scalar(same.order_by(tables.runs.c.audited_at.desc()))
            return run

    def load(self, run: int, with_findings: bool = True) -> AuditResult:
        """As it was saved, with the reviews now in force."""
        with self.database.reading() as connection:
            return loading.load_result(connection, run, with_findings)

    def runs(
        self,
        *,
        company: str | None = None,
        filing: str | None = None,
        screening: int | None = None,
        latest: bool = False,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[RunRow]:
        """Newest first; a company's by period, and a screening's by their findings.

        `latest` leaves out the runs that later ones have wholly superseded.
        """
        with self.database.reading() as connection:
            return listing.run_rows(
                connection,
                company=company,
                filing=filing,
                screening=screening,
                latest=latest,
                limit=limit,
                offset=offset,
            )

    def refuse_unknown(self, query: FindingQuery) -> None:
        """Raises for a run or rule that is not stored, which would otherwise seem to have no
        findings."""
        with self.database.reading() as connection:
            listing.refuse_unknown(connection, query)

    def findings(self, query: FindingQuery, limit: int = 50, offset: int = 0) -> list[FindingRow]:
        with self.database.reading() as connection:
            return list(listing.finding_rows(connection, query, limit, offset))

    def problems(self, query: FindingQuery, limit: int = 50, offset: int = 0) -> list[Problem]:
        """The findings with their repeats folded, in the order of each problem's first."""
        with self.database.reading() as connection:
            return problems.page(connection, query, limit, offset)

    def all_findings(self, query: FindingQuery, offset: int = 0) -> Iterator[FindingRow]:
        """For exports. Streams the findings, so memory does not grow with their number."""
        with self.database.reading() as connection:
            yield from listing.finding_rows(connection, query, None, offset)

    def count(self, query: FindingQuery) -> int:
        with self.database.reading() as connection:
            return listing.count(connection, query)

    def counts(
        self, query: FindingQuery, by: listing.Grouping, limit: int | None = None
    ) -> list[Count]:
        """Largest first."""
        with self.database.reading() as connection:
            return listing.counts(connection, query, by, limit)

    def finding(self, id: str, run: int | None = None) -> StoredFinding:
        """By its id or the start of it; from its current run, unless a run is named."""
        with self.database.reading() as connection:
            return loading.load_finding(connection, id, run)

    def review(self, id: str, state: str, *, by: str, note: str, run: int | None = None) -> Review:
        """Records a decision on the finding of the current run, or of the run that is named."""
        with self.database.writing() as connection:
            found = loading.locate(connection, id, run)
            return reviews.add_all(connection, [found.serial], reviews.Decision(state, by, note))[0]

    def with_reviews(self, result: AuditResult) -> AuditResult:
        """The result with its reviews attached, so that its exit status leaves out what is
        waived."""
        with self.database.reading() as connection:
            return reviews.applied(connection, result)

    def start_screening(self, title: str, sources: Sequence[str], rules: Iterable[str]) -> int:
        """The same sources and rule numbers resume the same screening."""
        with self.database.writing() as connection:
            return screenings.start(connection, title, sources, rules)

    def add_to_screening(self, screening: int, source: str, run: int) -> None:
        """Adds a stored run to a screening that skipped the filing."""
        with self.database.writing() as connection:
            screenings.record_success(connection, source, run, screening)

    def finish_screening(self, screening: int) -> None:
        with self.database.writing() as connection:
            screenings.finish(connection, screening)

    def screenings(self, limit: int = 50) -> list[Screening]:
        with self.database.reading() as connection:
            return screenings.list_screenings(connection, None, limit)

    def screening(self, id: int) -> Screening:
        with self.database.reading() as connection:
            if 0 < id <= loading.MAX_ID and (
                found := screenings.list_screenings(connection, id, 1)
            ):
                return found[0]
        raise NotStoredError(f"the store has no screening {id}")

    def failures(self, screening: int | None = None) -> list[Failure]:
        with self.database.reading() as connection:
            return screenings.list_failures(connection, screening)
