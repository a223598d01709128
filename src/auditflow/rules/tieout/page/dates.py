"""Facts' periods against the dates printed above and beside them."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.page import Figure, PrintedTable, printed_tables
from auditflow.environment.page_headings import StatedPeriod, stated_period
from auditflow.rules.kit import Condition, Conditions, fail
from auditflow.rules.tieout.family import numerical, structural
from auditflow.rules.tieout.page.places import passed, words
from auditflow.xbrl.values import PRESENTATION, Fact, Period

IN_STATEMENT = structural(
    "dated_in_statement", 2.0, "A financial statement's headings give its figures' periods."
)
IN_NOTE = structural(
    "dated_in_note", -1.0, "The table is in a note, where a figure may have a date of its own."
)
NEIGHBOURS_AGREE = numerical(
    "neighbours_fit_heading", 0.5, "The other figures under the same words have their period."
)
YEARS_OFF = numerical("whole_years_off", 1.5, "The period is off by a whole number of years.")
SAME_AS_BESIDE = numerical(
    "period_of_another_cell", 3.0, "A figure under another date is tagged as the very same fact."
)
LINE_AGREES = numerical(
    "line_fits_headings", 1.0, "The same line has the printed period in its other places."
)

_SLACK = 7  # days: a year of 52 weeks is often headed by the end of the month
_LENGTH_SLACK = 25  # days: a quarter may have 16 weeks
_BALANCE = re.compile(
    r"\b(?:balances?|outstanding|(?:un|non-?)?vested|exercisable|as (?:of|at)|at|ended)\b", re.I
)
_OPENING = re.compile(r"\b(?:beginning|opening|start|brought forward|prior|previous)", re.I)


class _Dated(NamedTuple):
    """A fact, and what the page says of its period."""

    table: PrintedTable
    figure: Figure
    fact: Fact
    words: str
    stated: StatedPeriod
    fits: bool

    @property
    def place(self) -> tuple[int, str]:
        return id(self.table), self.words

    @property
    def context(self) -> tuple[object, ...]:
        """Roughly the one that the page asks for."""
        period = self.fact.period
        months = round((self.stated.days or period.days) / 30) if period.start else 0
        return self.fact.dimensions, self.stated.year, self.stated.month_day, months


def dates_match_headings(env: Environment) -> Conditions:
    """A fact's period must be the one that its column's heading, or its row's label, gives."""
    everything: list[_Dated] = []
    for table in printed_tables(env):
        dated = [each for each in _dated(env, table) if each.fits or not _is_ahead(env, each)]
        everything += dated
        if dated and all(each.fits for each in dated):
            yield passed(table)
    if not all(each.fits for each in everything):
        yield from _failures(everything)


def _dated(env: Environment, table: PrintedTable) -> Iterator[_Dated]:
    numbers = [(figure, fact) for figure, fact in table.numbers if fact.period.end]
    years_are_periods = _years_are_periods(numbers)
    last_rows = {(figure.column, fact.concept): figure.row for figure, fact in numbers}
    years: dict[int, set[int | None]] = {}
    for figure in table.figures:
        period = stated_period(figure.heading)
        years.setdefault(figure.row, set()).add(period.year if period else None)
    between = _between_balances(numbers)
    introduced = _introduced_period(env, table, [fact for _, fact in numbers])
    for figure, fact in numbers:
        own, column = _own_period(figure.label), stated_period(figure.heading)
        section = stated_period(figure.section)
        if len(years[figure.row] - {None}) > 1:
            own = StatedPeriod()  # a label's date cannot be that of two years' columns
        if own and own.year and own.month_day:
            if own.days or fact.period.is_instant:
                # A row for a whole year has its opening balance too.
                may_open = bool(own.days) and fact.period.is_instant
                yield _Dated(
                    table, figure, fact, figure.label, own, _fits(env, fact, own, may_open)
                )
        elif figure.row in between and fact.period.start and fact.period.end:
            opening, closing = between[figure.row]
            stated = StatedPeriod(closing.year, (closing.month, closing.day))
            beyond = max(opening - fact.period.start, fact.period.end - closing)
            balances = f"between the balances at {opening} and {closing}"
            yield _Dated(table, figure, fact, balances, stated, beyond.days <= _SLACK)
        elif own and column and section:
            stated, heading = _combined(column, section), (figure.heading, figure.section)
            if not stated.year and introduced:
                stated, heading = introduced, (_introduction(table), "")
            if not (stated.year and (stated.month_day or stated.days or years_are_periods)):
                continue
            is_repeated = last_rows[figure.column, fact.concept] > figure.row
            may_open = fact.period.is_instant and _may_open(env, figure, fact, is_repeated)
            fits = _fits(env, fact, stated, may_open)
            yield _Dated(table, figure, fact, " | ".join(filter(None, heading)), stated, fits)


def _introduction(table: PrintedTable) -> str:
    return "".join(table.source.above[-1:]).rpartition(". ")[2]


def _introduced_period(
    env: Environment, table: PrintedTable, facts: list[Fact]
) -> StatedPeriod | None:
    """The date in the sentence before a table, if most of its figures bear that out."""
    stated = stated_period(_introduction(table))
    if not (stated and stated.end):
        return None
    stated = stated._replace(days=None)
    fitting = sum(_fits(env, fact, stated, False) for fact in facts)
    return stated if 3 * fitting >= 2 * len(facts) else None


def _is_ahead(env: Environment, dated: _Dated) -> bool:
    """A note's heading for a year to come, over what is owed today and falls due then."""
    cover = env.remember("period end", lambda: env.cover_fact("DocumentPeriodEndDate"))
    today = cover.period.end if cover else None
    if dated.table.is_statement or not today or dated.fact.period != Period(None, today):
        return False
    end = dated.stated.end
    return (end - today).days > _SLACK if end else (dated.stated.year or 0) > today.year


def _own_period(label: str) -> StatedPeriod | None:
    """Of a row such as `Balance at June 30, 2025`. Other dates in a label describe the line."""
    stated = stated_period(label)
    if _BALANCE.search(label):
        return stated
    return None if stated and stated.month_day and len(label) < 20 else StatedPeriod()


def _combined(column: StatedPeriod, section: StatedPeriod) -> StatedPeriod:
    """Nothing, where each has a year of its own: one of the two is then no period."""
    if column.year and section.year and column.year != section.year:
        return StatedPeriod()
    return section.completed_by(column)


def _years_are_periods(numbers: list[tuple[Figure, Fact]]) -> bool:
    """Bare years also head maturities and loans' vintages, each with a concept of its own."""
    headings: dict[object, tuple[str, str]] = {}
    return (
        any(
            headings.setdefault((fact.concept, fact.dimensions), under) != under
            for figure, fact in numbers
            if (under := (figure.heading, figure.section))
        )
        and len({fact.period.end for _, fact in numbers}) > 1
    )


def _between_balances(numbers: list[tuple[Figure, Fact]]) -> dict[int, tuple[date, date]]:
    """For each row of movements, the dates of the balances above and below it."""
    found: dict[int, tuple[date, date]] = {}
    opening: date | None = None
    waiting: list[int] = []
    for row, label in {figure.row: figure.label for figure, _ in numbers}.items():
        if not ((stated := _own_period(label)) and (closing := stated.end)):
            waiting.append(row)
            continue
        if opening and opening < closing and not stated.days:
            found |= dict.fromkeys(waiting, (opening, closing))
        opening, waiting = closing, []
    return found


def _may_open(env: Environment, figure: Figure, fact: Fact, is_repeated: bool) -> bool:
    own = stated_period(figure.label)
    # `January 1`, or `Balance at December 31, 2024 and 2023`
    is_balance = "balance" in figure.label.lower() and own != StatedPeriod()
    if is_balance or (own and own.month_day and not own.year):
        return True
    if _OPENING.search(f"{figure.label} {figure.heading}"):
        return True
    arcs = env.graph.parents(PRESENTATION, fact.concept) if is_repeated else ()
    return any("periodstart" in (arc.preferred_label or "").lower() for arc in arcs)


def _fits(env: Environment, fact: Fact, stated: StatedPeriod, may_open: bool) -> bool:
    period = fact.period
    assert period.end
    if period.start and stated.days and abs(period.days - stated.days) > _LENGTH_SLACK:
        return False
    if _ends_on(env, period.end, stated):
        return True
    lengths = [stated.days] if stated.days else [91, 182, 273, 365]
    return (
        may_open
        and period.end.year < date.max.year - 20
        and any(
            _ends_on(env, period.end + timedelta(days), stated, _LENGTH_SLACK) for days in lengths
        )
    )


def _ends_on(env: Environment, day: date, stated: StatedPeriod, slack: int = _SLACK) -> bool:
    if end := stated.end:
        return abs((day - end).days) <= slack
    return stated.year in (day.year, _fiscal_year(env, day))


def _fiscal_year(env: Environment, day: date) -> int | None:
    """As the filer numbers it: a retailer's 2024 ends in 2025."""
    focus = env.remember("fiscal year", lambda: env.cover_fact("DocumentFiscalYearFocus"))
    if not (focus and focus.period.start and re.fullmatch(r"\d{4}", focus.text or "")):
        return None
    return int(focus.text or 0) + ((day - focus.period.start).days - 2 * _SLACK) // 365


def _failures(everything: list[_Dated]) -> Iterator[Condition]:
    fitting = [each for each in everything if each.fits]
    fit_under = Counter(each.place for each in fitting)
    sound_lines = {(id(each.table), each.fact.concept) for each in fitting}
    sound_facts = {(id(each.table), aspects(each.fact)) for each in fitting}
    for case in _cases([each for each in everything if not each.fits], fitting):
        first = max(case, key=lambda each: each.table.is_statement)
        table, together = id(first.table), sum(each.place == first.place for each in case)
        yield _failure(first, case).indicated_by(
            IN_STATEMENT if first.table.is_statement else IN_NOTE,
            NEIGHBOURS_AGREE if fit_under[first.place] > together else None,
            YEARS_OFF if _is_years_off(first) else None,
            LINE_AGREES if (table, first.fact.concept) in sound_lines else None,
            SAME_AS_BESIDE if (table, aspects(first.fact)) in sound_facts else None,
        )


def _cases(failing: list[_Dated], fitting: list[_Dated]) -> Iterator[list[_Dated]]:
    """Facts are one case where their context's dates are mistyped: they make up most of a column,
    or no fact is left with the printed period and their members."""
    fit_under = Counter(each.place for each in fitting)
    in_use = {each.context for each in fitting}
    groups: dict[object, list[_Dated]] = {}
    for each in failing:
        groups.setdefault((each.fact.period, each.stated.year), []).append(each)
    for group in groups.values():
        under = Counter(each.place for each in group)
        columns = {place for place, count in under.items() if count > max(1, fit_under[place])}
        cases: dict[object, list[_Dated]] = {}
        for each in group:
            if each.place not in columns and each.context in in_use:
                cases.setdefault(aspects(each.fact), []).append(each)
            else:
                cases.setdefault(None if columns else each.fact.dimensions, []).append(each)
        yield from cases.values()


def _is_years_off(dated: _Dated) -> bool:
    end = dated.fact.period.end
    assert end
    same_day = dated.stated.end_in(end.year) or end
    return dated.stated.year != end.year and abs((end - same_day).days) <= _SLACK


def _failure(first: _Dated, case: list[_Dated]) -> Condition:
    period = first.fact.period
    tagged = f"{period.start} to {period.end}" if period.start else str(period.end)
    heading = words(first.words)
    printed = heading if heading.startswith("between") else f'for "{heading}"'
    count = len({aspects(each.fact) for each in case})
    if count > 1:
        text = (
            "{count} figures, such as {subject:line}, are tagged for {tagged}, but the page shows "
            "them {printed}. Correct their context's dates, or the heading."
        )
    else:
        text = (
            "{subject:line} of {subject} is tagged for {tagged}, but the page shows it {printed}. "
            "Give it that period's context, or correct the heading."
        )
    return (
        fail(first.fact, text, count=count, tagged=tagged, printed=printed)
        .at(first.table.role, detail=heading)
        .citing(related=[each.fact for each in case if each is not first])
    )
