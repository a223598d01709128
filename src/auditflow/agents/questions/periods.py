"""The periods that a question names."""

import re
from datetime import date
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.cover import cover_text
from auditflow.errors import UsageError
from auditflow.xbrl.values import Period

_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", r"may(?= \d)", "june?"),
    *("july?", "aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_ORDINALS = ("first", "second", "third", "fourth")
_LENGTHS = {"three|3": 1, "six|6": 2, "nine|9": 3, "twelve|12": 4}
_YEAR_AGO = r"(?:a|one) year (?:ago|earlier|before)|year (?:over|on) year|yoy"


class When(NamedTuple):
    """An empty field is no restriction."""

    years: tuple[int, ...] = ()  # in which a period ends, unless they are fiscal
    is_fiscal: bool = False
    quarter: int | None = None  # of the fiscal year, at whose end a period ends
    month: int | None = None
    day: int | None = None
    length: int | None = None  # in quarters
    is_to_date: bool = False
    back: int | None = None  # the quarters that "last quarter" or "last year" go back
    note: str = ""  # how words with two meanings were taken

    def includes(self, env: Environment, period: Period) -> bool:
        if not (end := period.end):
            return self == When()
        year, quarter = fiscal_quarter(env, end)
        length = quarter if self.is_to_date else self.length
        return (
            (not self.years or (year if self.is_fiscal else end.year) in self.years)
            and self.quarter in (None, quarter)
            and self.month in (None, end.month)
            and self.day in (None, end.day)
            and (period.is_instant or length in (None, quarters_in(period.days)))
        )


def quarters_in(days: int) -> int:
    """To the nearest, since a fiscal year may have 52 or 53 weeks."""
    return (4 * days + 182) // 365


def report_end(env: Environment) -> date:
    cover = env.cover_fact("DocumentPeriodEndDate")
    ends = (fact.period.end for fact in ([cover] if cover else env.facts))
    return max(filter(None, ends), default=date.min)


def fiscal_quarter(env: Environment, day: date) -> tuple[int, int]:
    """The fiscal year and quarter whose end is nearest, counted from the cover's."""

    def of_report() -> tuple[date, int]:
        end, focus = report_end(env), cover_text(env, "DocumentFiscalYearFocus")
        year = int(focus) if re.fullmatch("[0-9]{4}", focus) else end.year
        quarters = {"Q1": 1, "Q2": 2, "H1": 2, "Q3": 3}
        return end, 4 * year + quarters.get(cover_text(env, "DocumentFiscalPeriodFocus"), 4) - 1

    end, count = env.remember("fiscal quarter", of_report)
    year, quarter = divmod(count + quarters_in((day - end).days), 4)
    return year, quarter + 1


def when_in(env: Environment, text: str) -> tuple[When, str]:
    """The periods named, and the text without them. Words that it leaves were not understood."""
    words = _Words(text)
    when = _dated(words)
    for pattern, length in _LENGTHS.items():
        if not when.length and words.take(rf"(?:{pattern}) months?"):
            when = when._replace(length=length)
    if words.take("year to date|ytd"):
        when = when._replace(is_to_date=True)
    if found := words.take(rf"q([1-4])|({'|'.join(_ORDINALS)}) quarter"):
        quarter = int(found[1]) if found[1] else _ORDINALS.index(found[2]) + 1
        when = when._replace(quarter=quarter, is_fiscal=True, length=when.length or 1)
    if not when.years:
        when = _relative(env, words, when)
    if not when.length and words.take("quarter(?:ly)?"):
        when = when._replace(length=1)
    if not when.length and words.take("full year|annual|year end"):
        when = when._replace(length=4, quarter=4)
    return when, words.text


class _Words:
    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(rf"\b(?:{pattern})\b", self.text):
            self.text = f"{self.text[: found.start()]} {self.text[found.end() :]}"
        return found


def _dated(words: _Words) -> When:
    if found := words.take(r"((?:19|20)\d\d) ([01]\d) ([0-3]\d)"):
        return When((int(found[1]),), month=int(found[2]), day=int(found[3]))
    when = When(is_fiscal=re.search(r"\b(fiscal|fy)", words.text) is not None)
    while found := words.take(r"(?:fy)?((?:19|20)\d\d)|fy ?(\d\d)"):
        year = int(found[1]) if found[1] else 2000 + int(found[2])
        when = when._replace(years=tuple(sorted({*when.years, year})))
    for month, name in enumerate(_MONTHS, 1):
        if found := words.take(rf"(?:(\d\d?) )?{name}(?: (\d\d?)(?:st|nd|rd|th)?)?"):
            day = found[1] or found[2]
            return when._replace(month=month, day=int(day) if day else None, is_fiscal=False)
    return when if when.years else When()


def _relative(env: Environment, words: _Words, when: When) -> When:
    year, quarter = fiscal_quarter(env, report_end(env))
    fiscal = when._replace(years=(year,), is_fiscal=True)
    if words.take(rf"(?:the )?same (?:quarter|period) (?:of )?last year|{_YEAR_AGO}"):
        return fiscal._replace(years=(year - 1,), quarter=when.quarter or quarter, back=4)
    if found := words.take(r"(last|previous|prior|preceding) (?:fiscal )?year"):
        if found[1] == "last" and quarter == 4:
            note = (
                '"Last year" may be the year of this report or the one before, so both are taken.'
            )
            return fiscal._replace(years=(year - 1, year), back=4, note=note)
        return fiscal._replace(years=(year - 1,), back=4)
    if words.take(r"(?:previous|prior|preceding) quarter|quarter (?:over|on) quarter|qoq"):
        year, before = divmod(4 * year + quarter - 2, 4)
        return fiscal._replace(years=(year,), quarter=before + 1, length=1, back=1)
    if found := words.take(r"(last|latest|this|current|most recent) quarter"):
        note = '"Last quarter" is taken as the one that this report ends with.'
        latest = fiscal._replace(quarter=quarter, length=1)
        return latest._replace(back=1, note=note) if found[1] == "last" else latest
    if words.take(r"(?:this|current|latest) (?:fiscal )?year"):
        return fiscal
    if words.take(r"(?:this|current|latest) period"):
        return fiscal._replace(quarter=quarter)
    return when


def one_year(when: When) -> int | None:
    """The calendar year, for the rules' checks."""
    if when.years[1:] and not when.back:
        years = " and ".join(map(str, when.years))
        raise UsageError(f"the question names {years}; ask about one year at a time")
    return when.years[0] if when.years and not when.is_fiscal else None
