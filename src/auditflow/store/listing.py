"""Lists and counts of findings and runs."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.results.focus import REPORTED_ELSEWHERE
from auditflow.results.problems import company_of
from auditflow.rules import catalog
from auditflow.store import covering, reviews
from auditflow.store.database import NotStoredError
from auditflow.store.query import (
    ASSIGNEE,
    FindingQuery,
    as_one_test,
    companies_named,
    conditions,
    of_company,
    ordering,
    ranges,
    read_rule,
    starts_with,
)
from auditflow.store.records import Count, FindingRow, RunRow
from auditflow.store.rows import Row, members_of
from auditflow.store.tables import filings, findings, rule_results, runs, screened

Grouping: TypeAlias = Literal["rule", "company", "form"]

_BATCH = 500
_FEW_FILINGS = 500
_FEW_FINDINGS = 500
_FILING = [filings.c[name] for name in ("sha256", "entity", "cik", "form", "period_end")]


def refuse_unknown(connection: sa.Connection, query: FindingQuery) -> None:
    def holds(column: sa.ColumnElement[Any], value: object) -> bool:
        return bool(connection.scalar(sa.select(sa.exists().where(column == value))))

    if query.run is not None and not holds(runs.c.id, query.run):
        raise NotStoredError(f"the store has no run {query.run}; `auditflow runs` lists them")
    for name in query.rule.split(",") if query.rule else ():
        number, code = read_rule(name)
        # The store may hold rules of other releases, and of plug-ins that are not installed here.
        if not (
            number.partition(".")[0] in catalog.all_rules()
            or number in catalog.OFFICIAL
            or holds(findings.c.rule, code)
            or holds(rule_results.c.rule, number)
        ):
            raise UsageError(
                f"neither the catalogue nor the store has a rule {name.strip()}; "
                "`auditflow rules` lists them"
            )


def finding_rows(
    connection: sa.Connection, query: FindingQuery, limit: int | None, offset: int
) -> Iterator[FindingRow]:
    # The page is chosen first, so that only its own rows are joined.
    chosen = matching(connection, query).limit(limit).offset(offset).subquery()
    return (row for _, row in rows_among(connection, query, chosen, streamed=limit is None))


def rows_among(
    connection: sa.Connection, query: FindingQuery, chosen: sa.Subquery, streamed: bool = False
) -> Iterator[tuple[int, FindingRow]]:
    """By serial, in the query's order."""
    own = FindingRow.model_fields.keys() - {column.name for column in _FILING}
    select = (
        sa.select(*(c for c in findings.c if c.name in own), runs.c.source, *_FILING)
        .add_columns(findings.c.serial, ASSIGNEE)
        .select_from(chosen.join(findings, findings.c.serial == chosen.c.serial))
        .join(runs, runs.c.id == findings.c.run)
        .join(filings)
        .order_by(*ordering(query))
        .execution_options(stream_results=streamed)
    )
    for rows in connection.execute(select).mappings().partitions(_BATCH):
        decided = reviews.of_stored(connection, {row["serial"]: row["key"] for row in rows})
        focused = _earlier_focus(connection, rows)
        for row in rows:
            serial = row["serial"]
            reviewed = decided.get(serial, reviews.Reviewed())._asdict()
            yield serial, FindingRow(**{**row, **focused.get(serial, {})}, **reviewed)


def _earlier_focus(connection: sa.Connection, rows: Sequence[sa.RowMapping]) -> dict[int, Row]:
    """An earlier release stored no focus. Where it is another fact, the evidence has it."""
    old = (r["serial"] for r in rows if not r["focus"] and r["rule_number"] in REPORTED_ELSEWHERE)
    return {
        serial: {"focus": found.focus, "focus_members": members_of(focus.dimensions, found.labels)}
        for serial, found in covering.read(connection, old)
        if (focus := found.focus)
    }


def matching(connection: sa.Connection, query: FindingQuery) -> sa.Select[Any]:
    """Selects the matching findings. For a few companies the company index is fastest, and for many
    the index of the sort order. No planner can tell which from a name, so `company || ''` turns the
    first off."""
    select, few = sa.select(findings.c.serial), False
    if query.company and query.company.isdecimal():
        select = select.where(findings.c.company == company_of(query.company), as_one_test(query))
        return select.order_by(*ordering(query, indexed=False))
    if query.company:
        named = companies_named(query.company)
        companies = connection.scalars(named.limit(_FEW_FILINGS + 1)).all()
        few = len(companies) <= _FEW_FILINGS
        company = findings.c.company
        select = select.where(company.in_(companies) if few else company.concat("").in_(named))
        query = query.model_copy(update={"company": None})
    if query.screening is not None and not few:
        members = sa.select(sa.func.count()).where(screened.c.screening == query.screening)
        if connection.execute(members).scalar_one() > _FEW_FILINGS:  # too many to sort them all
            return select.where(as_one_test(query)).order_by(*ordering(query))
    # Nor can SQLite tell that a range is nearly empty: it would pass over every finding.
    for bounded in ranges(query):
        within = sa.select(findings.c.serial).where(bounded).limit(_FEW_FINDINGS + 1)
        if len(serials := connection.scalars(within).all()) <= _FEW_FINDINGS:
            select = select.where(findings.c.serial.in_(serials))
    return select.where(*conditions(query)).order_by(*ordering(query, indexed=not few))


def count(connection: sa.Connection, query: FindingQuery) -> int:
    select = sa.select(sa.func.count()).select_from(findings).where(*conditions(query))
    return connection.execute(select).scalar_one()


def counts(
    connection: sa.Connection, query: FindingQuery, by: Grouping, limit: int | None
) -> list[Count]:
    column = findings.c["rule_number" if by == "rule" else by]
    total = sa.func.count().label("findings")
    groups = (
        sa.select(column.label("value"), total, sa.func.max(findings.c.run).label("run"))
        .where(column.is_not(None), *conditions(query))
        .group_by(column)
        .order_by(total.desc(), column)
        .limit(limit)
        .subquery()
    )
    labels: dict[str, sa.Select[Any]] = {
        "rule": sa.select(rule_results.c.title).filter_by(run=groups.c.run, rule=groups.c.value),
        "company": sa.select(filings.c.entity).join(runs).where(runs.c.id == groups.c.run),
    }
    label = labels[by].scalar_subquery() if by in labels else groups.c.value
    select = sa.select(groups.c.value, label.label("label"), groups.c.findings)
    rows = connection.execute(select.order_by(groups.c.findings.desc(), groups.c.value))
    return [Count(value=value, label=label or value, findings=n) for value, label, n in rows]


def run_rows(
    connection: sa.Connection,
    *,
    company: str | None,
    filing: str | None,
    screening: int | None,
    latest: bool,
    limit: int | None,
    offset: int,
) -> list[RunRow]:
    select = sa.select(runs.c.id).join(filings)
    order: list[sa.UnaryExpression[Any]] = [runs.c.audited_at.desc(), runs.c.id.desc()]
    if company:
        select = select.where(of_company(company.strip()))
        order.insert(0, filings.c.period_end.desc().nulls_last())
    if filing:
        select = select.where(starts_with(runs.c.sha256, filing.lower()))
    if screening is not None:
        select = select.where(
            runs.c.id.in_(sa.select(screened.c.run).filter_by(screening=screening))
        )
        order[:0] = [runs.c.violations.desc(), runs.c.unchecked_rules.desc()]
    if latest:
        standing = sa.exists().where(rule_results.c.run == runs.c.id, rule_results.c.standing)
        select = select.where(standing)
    chosen = select.order_by(*order).limit(limit).offset(offset).correlate(None)
    return runs_among(connection, chosen, order)


def runs_among(
    connection: sa.Connection,
    chosen: sa.Select[Any] | Sequence[int],
    order: Sequence[sa.UnaryExpression[Any]] = (),
) -> list[RunRow]:
    waived = sa.select(sa.func.count()).where(
        findings.c.run == runs.c.id, findings.c.verdict == "violation", reviews.IS_WAIVED
    )
    checks = sa.select(sa.func.coalesce(sa.func.sum(rule_results.c.checked), 0))
    columns = [*runs.c, *_FILING[1:], filings.c.facts, waived.scalar_subquery().label("waived")]
    columns.append(checks.where(rule_results.c.run == runs.c.id).scalar_subquery().label("checks"))
    page = sa.select(*columns).select_from(runs.join(filings)).where(runs.c.id.in_(chosen))
    return [RunRow(**row) for row in connection.execute(page.order_by(*order)).mappings()]
