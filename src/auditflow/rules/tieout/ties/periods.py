"""A statement's columns against the report's own period."""

from datetime import date, timedelta

from auditflow.environment import Environment
from auditflow.environment.tables import Column, Table, tables
from auditflow.rules.kit import Conditions, require
from auditflow.rules.tieout.family import structural, tie_rule
from auditflow.rules.wording import name_column
from auditflow.xbrl.values import Period

RULE = tie_rule(
    "TIE-PERIODS",
    "Periods of the statements",
    idle="the filing has no statements, or its printed headings are checked instead",
)

OUT_OF_SEQUENCE = structural(
    "out_of_sequence", 2.0, "A statement shows the report's period and the years just before it."
)

_YEAR, _SLACK = 365, 10  # days; years of 52 and 53 weeks differ by seven
_FEWEST_LINES = 5


@RULE.assertion(1)
def columns_are_in_sequence(env: Environment) -> Conditions:
    """No column of a statement may be a year after the report's period, or leave out the year
    between itself and the next."""
    cover = env.cover_fact("DocumentPeriodEndDate")
    if env.filing.page.tables or not (cover and (end := cover.period.end)):
        return
    seen: set[Period] = set()
    for statement in env.face_statements:
        table = tables(env)[statement.role]
        columns = _own_columns(table)
        periods = [column.period for column in columns]
        for column in (column for column in columns if column.period not in seen):
            seen.add(column.period)
            fact = next(cells[column] for cells in table.cells.values() if column in cells)
            fault = _fault(column.period, periods, end, cover.period.start)
            text = "The statement has a column for {column}, {fault}. Check its context's dates."
            yield (
                require(not fault, fact, text, column=name_column(env, fact), fault=fault)
                .at(table.role)
                .indicated_by(OUT_OF_SEQUENCE)
            )


def _own_columns(table: Table) -> list[Column]:
    """Without those that other tables' facts make."""
    plain = {column: n for column, n in table.columns.items() if not column.dimensions}
    least = max(_FEWEST_LINES, 2 * max(plain.values(), default=0) // 3)
    return [column for column, lines in plain.items() if lines >= least and column.period.end]


def _fault(period: Period, periods: list[Period], end: date, start: date | None) -> str | None:
    assert period.end
    if _is_years_before(end, period.end, 1):
        return "a year after the end of the report's period"
    alike = [p.end for p in periods if p.end and abs(p.days - period.days) <= _SLACK]
    if period.is_instant and start:
        alike.append(start + timedelta(_YEAR - 1))  # the end of the current year
    has_next, has_later = (any(_is_years_before(period.end, e, n) for e in alike) for n in (1, 2))
    return "but none for the year after it" if has_later and not has_next else None


def _is_years_before(day: date, later: date, years: int) -> bool:
    return abs((later - day).days - years * _YEAR) <= _SLACK
