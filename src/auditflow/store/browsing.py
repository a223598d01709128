"""Queries that only the review app's pages make."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.results.coverage import Workpaper
from auditflow.results.diff import skips
from auditflow.store import loading, problems
from auditflow.store.query import FindingQuery, conditions
from auditflow.store.records import Count, RunRow
from auditflow.store.rows import WORKPAPER
from auditflow.store.store import Store
from auditflow.store.tables import filings, findings, rule_results, runs, screened


class RuleChanges(NamedTuple):
    """The rules that a filing fails, beside those that the company's previous filing failed."""

    new: list[str]
    repeated: list[str]
    gone: list[str]
    not_rechecked: list[str]  # undecided now, or skipping what failed before


class Outcomes(NamedTuple):
    """A screening's filings."""

    with_findings: int
    not_fully_checked: int  # and with no finding
    clean: int
    numbers: int
    tied: int


def charts(
    store: Store, query: FindingQuery, titles: Mapping[str, str], companies: int
) -> tuple[list[Count], list[Count]]:
    """Counts of findings by rule and by company. One query serves both, for speed."""
    pair = findings.c.company, findings.c.rule_number
    select = sa.select(*pair, sa.func.count()).where(*conditions(query)).group_by(*pair)
    by_rule, by_company = Counter[str](), Counter[str]()
    with store.database.reading() as connection:
        for company, rule, count in connection.execute(select.order_by(*pair)).all():
            by_rule[rule] += count
            by_company[company] += count
        most = dict(by_company.most_common(companies))
        named = sa.select(filings.c.company, filings.c.entity).where(filings.c.company.in_(most))
        names = dict(connection.execute(named.order_by(filings.c.period_end)).all())
    return _counts(dict(by_rule.most_common()), titles), _counts(most, names)


def _counts(counts: Mapping[str, int], labels: Mapping[str, str]) -> list[Count]:
    return [Count(value=v, label=labels.get(v) or v, findings=n) for v, n in counts.items()]


def changes(store: Store, history: Sequence[RunRow]) -> dict[int, RuleChanges]:
    """By run, for a history that has the newest first. Only rules that both ran are compared."""
    c = rule_results.c
    statuses: dict[int, dict[str, str]] = {row.id: {} for row in history}
    select = sa.select(c.run, c.rule, c.status).where(c.run.in_(statuses)).order_by(c.rule)
    with store.database.reading() as connection:
        for run, rule, status in connection.execute(select):
            statuses[run][rule] = status
    pairs = pairwise([*statuses, 0])  # no run is numbered 0
    return {run: _change(store, statuses, run, previous) for run, previous in pairs}


def _change(
    store: Store, statuses: dict[int, dict[str, str]], run: int, previous: int
) -> RuleChanges:
    now, before = statuses[run], statuses.get(previous, {})
    failed = [rule for rule, status in now.items() if status == "failed"]
    quiet = [rule for rule in now if rule not in failed and before.get(rule) == "failed"]
    skipping = _skipping(store, run, previous, quiet) if quiet else set()
    unseen = [rule for rule in quiet if now[rule] == "undecided" or rule in skipping]
    return RuleChanges(
        new=[rule for rule in failed if before.get(rule) != "failed"],
        repeated=[rule for rule in failed if before.get(rule) == "failed"],
        gone=[rule for rule in quiet if rule not in unseen],
        not_rechecked=unseen,
    )


def _skipping(store: Store, run: int, previous: int, numbers: list[str]) -> set[str]:
    """Those of the rules that skip, in this run, something that broke them in the previous."""
    rules, c = {r.rule: r for r in store.load(run, with_findings=False).rules}, findings.c
    select = sa.select(c.rule_number, c.statement, c.label, c.period).where(
        c.run == previous, c.verdict == "violation", c.rule_number.in_(numbers)
    )
    with store.database.reading() as connection:
        broken = connection.execute(select).all()
    return {rule for rule, *where in broken if skips(rules[rule], *where)}


def queue(store: Store, query: FindingQuery, limit: int, offset: int) -> list[list[str]]:
    """The ids of each problem's findings, in an order that no decision changes."""
    with store.database.reading() as connection:
        found = problems.members(connection, query, limit, offset)
    return [[member.id for member in own] for own in found]


def entries(store: Store, query: FindingQuery) -> int:
    """How many a folded list has. Slow in a large store, since it reads every match."""
    counted = findings.c.serial if query.problem else findings.c.problem.distinct()
    with store.database.reading() as connection:
        select = sa.select(sa.func.count(counted)).where(*conditions(query))
        return connection.execute(select).scalar_one()


def workpaper(store: Store, run: int) -> Workpaper | None:
    with store.database.reading() as connection:
        content = loading.document(connection, run, WORKPAPER)
    return Workpaper.model_validate(content) if content else None


def outcomes(store: Store, screening: int) -> Outcomes:
    failed, unchecked = runs.c.violations > 0, runs.c.unchecked_rules > 0
    kinds = (failed, ~failed & unchecked, ~failed & ~unchecked)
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
