"""The counts behind the review app's charts."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.store.drafts import IS_CURRENT
from auditflow.store.query import FindingQuery, conditions
from auditflow.store.records import Count
from auditflow.store.store import Store
from auditflow.store.tables import drafts, filings, findings, runs, screened

_COMPANIES = 15


class Quarter(NamedTuple):
    """Of the calendar, since companies' fiscal quarters differ."""

    year: int
    number: int

    @property
    def months(self) -> tuple[str, str]:
        """The first and the last."""
        return f"{self.year:04}-{3 * self.number - 2:02}", f"{self.year:04}-{3 * self.number:02}"


@dataclass
class Totals:
    reports: int = 0
    findings: int = 0
    numbers: int = 0
    tied: int = 0

    @property
    def per_report(self) -> float:
        return self.findings / (self.reports or 1)


class Charts(NamedTuple):
    by_rule: list[Count]
    by_company: list[Count]
    by_quarter: dict[Quarter | None, Totals]  # latest first; None where a cover has no date


def charts(store: Store, query: FindingQuery, titles: Mapping[str, str]) -> Charts:
    """One pass over the findings serves all three, for speed."""
    groups = findings.c.company, findings.c.rule_number, findings.c.period_end
    select = sa.select(*groups, sa.func.count()).where(*conditions(query)).group_by(*groups)
    by_rule, by_company, by_end = Counter[str](), Counter[str](), Counter[str | None]()
    with store.database.reading() as connection:
        for company, rule, end, count in connection.execute(select.order_by(*groups)).all():
            by_rule[rule] += count
            by_company[company] += count
            by_end[end] += count
        most = dict(by_company.most_common(_COMPANIES))
        named = sa.select(filings.c.company, filings.c.entity).where(filings.c.company.in_(most))
        names = dict(connection.execute(named.order_by(filings.c.period_end)).all())
        by_quarter = _reports(connection, query.screening)
    for end, count in by_end.items():
        by_quarter[_quarter(end)].findings += count
    return Charts(
        _counts(dict(by_rule.most_common()), titles),
        _counts(most, names),
        dict(sorted(by_quarter.items(), key=lambda item: item[0] or (0, 0), reverse=True)),
    )


def _reports(connection: sa.Connection, screening: int | None) -> dict[Quarter | None, Totals]:
    select = (
        sa.select(filings.c.period_end, sa.func.max(runs.c.numbers), sa.func.max(runs.c.tied))
        .select_from(drafts.join(filings).join(runs))
        .where(IS_CURRENT)
        .group_by(filings.c.sha256, filings.c.period_end)
    )
    if screening is not None:
        select = select.where(
            runs.c.id.in_(sa.select(screened.c.run).filter_by(screening=screening))
        )
    found = defaultdict[Quarter | None, Totals](Totals)
    for end, numbers, tied in connection.execute(select):
        totals = found[_quarter(end)]
        totals.reports += 1
        totals.numbers += numbers or 0
        totals.tied += tied or 0
    return found


def _quarter(period_end: str | None) -> Quarter | None:
    try:
        day = date.fromisoformat((period_end or "")[:10])
    except ValueError:
        return None
    return Quarter(day.year, (day.month + 2) // 3)


def _counts(counts: Mapping[str, int], labels: Mapping[str, str]) -> list[Count]:
    return [Count(value=v, label=labels.get(v) or v, findings=n) for v, n in counts.items()]
