"""Lists of drafts. A draft's counts are over all its audits: for each rule, the one that stands."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import Field

from auditflow.results.problems import company_of
from auditflow.store import listing, query, reviews, viewing
from auditflow.store.covering import batches
from auditflow.store.database import NotStoredError
from auditflow.store.draft_places import draft_places, read_places
from auditflow.store.drafts import IS_CURRENT
from auditflow.store.records import RunRow
from auditflow.store.store import Store
from auditflow.store.tables import drafts, filings, findings, rule_results, runs

_ORDER = drafts.c.position, drafts.c.sha256


class Draft(RunRow):
    """A filing as one of a report's drafts. `id` is its fullest audit."""

    report: str
    number: int | None = Field(description="From 1; null if it was removed")
    drafts: int = Field(description="How many the report has, without removed ones")
    rules: int = Field(description="How many it was audited under")
    standing_runs: list[int] = Field(description="The audits that its counts come from")
    removed_at: datetime | None
    removed_by: str | None

    @property
    def is_current(self) -> bool:
        return self.number == self.drafts


def current(
    store: Store, company: str = "", limit: int | None = None, offset: int = 0
) -> list[Draft]:
    """One for each report: last audited first, or a company's latest period first."""
    return _listed(store, IS_CURRENT, _named(company), limit, offset)


def removed(
    store: Store, company: str = "", limit: int | None = None, offset: int = 0
) -> list[Draft]:
    return _listed(store, drafts.c.removed_at.is_not(None), _named(company), limit, offset)


def of_company(store: Store, cik: str) -> list[Draft]:
    """The current drafts, latest period first."""
    return _listed(store, IS_CURRENT, _known_as(cik), None, 0)


def count_removed(store: Store) -> int:
    with store.database.reading() as connection:
        return connection.execute(sa.select(sa.func.count(drafts.c.removed_at))).scalar_one()


def of_report(store: Store, report: str) -> list[Draft]:
    """In order, removed ones included."""
    select = sa.select(drafts.c.sha256).filter_by(report=report).order_by(*_ORDER)
    with store.database.reading() as connection:
        if found := _drafts(connection, connection.scalars(select).all()):
            return found
    raise NotStoredError(f"the store has no report {report!r}; look for it among the filings")


def of_filings(store: Store, hashes: Iterable[str]) -> dict[str, Draft]:
    with store.database.reading() as connection:
        return {draft.sha256: draft for draft in _drafts(connection, list(hashes))}


def of_filing(store: Store, sha256: str) -> Draft:
    if draft := of_filings(store, [sha256]).get(sha256):
        return draft
    raise NotStoredError(f"the store has no draft {sha256!r}; give its whole SHA-256")


def of_run(store: Store, run: int) -> Draft:
    return of_filing(store, viewing.filing_of(store, run).sha256)


def neighbours(store: Store, draft: Draft) -> tuple[Draft | None, Draft | None]:
    """The draft before this one, and the report's current one."""
    order = [sha for sha, place in draft_places(store, [draft.sha256]).items() if place.number]
    before = order[: order.index(draft.sha256)][-1:] if draft.sha256 in order else []
    found = of_filings(store, {*before, *order[-1:]} - {draft.sha256}) | {draft.sha256: draft}
    return found[before[0]] if before else None, found[order[-1]] if order else None


def _known_as(cik: str) -> query.Condition:
    """Part of a name also leads to a company, though to no more than one."""
    is_own = filings.c.company == company_of(cik)
    first = sa.select(filings.c.company).where(is_own | query.of_company(cik)).correlate(None)
    first = first.order_by(is_own.desc(), filings.c.company).limit(1)
    return is_own if cik.isdecimal() else filings.c.company == first.scalar_subquery()


def _named(company: str) -> query.Condition | None:
    return query.of_company(company) if company else None


def _listed(
    store: Store,
    which: query.Condition,
    company: query.Condition | None,
    limit: int | None,
    offset: int,
) -> list[Draft]:
    audited = sa.select(sa.func.max(runs.c.audited_at)).where(runs.c.sha256 == drafts.c.sha256)
    select = sa.select(drafts.c.sha256).where(which)
    order = [audited.scalar_subquery().desc(), drafts.c.sha256]
    if company is not None:
        select = select.join(filings, filings.c.sha256 == drafts.c.sha256).where(company)
        # An amendment's form sorts after the original's.
        order[:0] = [filings.c.period_end.desc().nulls_last(), filings.c.form.desc()]
    with store.database.reading() as connection:
        chosen = connection.scalars(select.order_by(*order).limit(limit).offset(offset)).all()
        return _drafts(connection, chosen)


def _drafts(connection: sa.Connection, hashes: Sequence[str]) -> list[Draft]:
    found = {}
    for some in batches(hashes):
        audits, places = _audits(connection, some), read_places(connection, some)
        fullest = {sha256: own[0].run for sha256, own in audits.items()}
        for row in listing.runs_among(connection, list(fullest.values())):
            counts = _counts([audit for audit in audits[row.sha256] if audit.rules], row)
            found[row.sha256] = Draft(**dict(row) | places[row.sha256]._asdict() | counts)
    return [found[sha256] for sha256 in hashes if sha256 in found]


def _audits(connection: sa.Connection, hashes: Sequence[str]) -> dict[str, list[sa.Row[Any]]]:
    """Each filing's runs with counts of what stands in them, the fullest first."""
    rule = rule_results.c
    violations = sa.select(sa.func.count()).where(
        findings.c.run == runs.c.id, findings.c.standing, findings.c.verdict == "violation"
    )
    select = (
        sa.select(runs.c.id.label("run"), runs.c.sha256, runs.c.tied, runs.c.audited_at)
        .add_columns(
            (rules := sa.func.count(rule.rule)).label("rules"),
            sa.func.sum(rule.checked).label("checks"),
            sa.func.count(rule.reason).filter(rule.status != "not_applicable").label("unchecked"),
            violations.scalar_subquery().label("violations"),
            violations.where(reviews.IS_WAIVED).scalar_subquery().label("waived"),
        )
        .outerjoin(rule_results, (rule.run == runs.c.id) & rule.standing)
        .where(runs.c.sha256.in_(hashes))
        .group_by(runs.c.id, runs.c.sha256, runs.c.tied, runs.c.audited_at)
        .order_by(rules.desc(), runs.c.audited_at.desc())
    )
    found = defaultdict(list)
    for row in connection.execute(select):
        found[row.sha256].append(row)
    return found


def _counts(standing: Sequence[sa.Row[Any]], fullest: RunRow) -> dict[str, Any]:
    if not standing:  # a removed draft keeps the counts of its last audit
        return {"rules": len(fullest.rule_set.split(",")), "standing_runs": []}
    summed = ("rules", "checks", "violations", "waived")
    return {name: sum(getattr(audit, name) for audit in standing) for name in summed} | {
        "unchecked_rules": sum(audit.unchecked for audit in standing),
        "tied": max((audit.tied for audit in standing if audit.tied is not None), default=None),
        "audited_at": max(audit.audited_at for audit in standing),
        "standing_runs": [audit.run for audit in standing],
    }
