"""What the words of a heading say: a period, or a scale."""

import re
from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import NamedTuple

POWERS = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"\b(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_YEAR = r"(?<![\d,.$])((?:19|20)\d\d)(?![\d%]|[,.]\d)"
_MONTH_DAY = re.compile(rf"{_MONTH} ?(\d\d?)(?:st|nd|rd|th)?(?!\d)|\b(\d\d?)[ -]{_MONTH}")
_NUMERIC_DATE = re.compile(r"\b(\d\d?)/(\d\d?)/((?:19|20)?\d\d)\b")
_COUNTS = {
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "eleven": 11,
    "twelve": 12,
    "thirteen": 13,
    "fourteen": 14,
    "sixteen": 16,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
}
_COUNT = rf"(?:\d\d?|{'|'.join(_COUNTS)})"
_LENGTH = re.compile(
    rf"\b({_COUNT}(?:[ -]{_COUNT})?)[ -](?:fiscal )?(month|week)s?(?: periods?)? end"
    r"|\b(year|quarter)s? end(?:ed|ing)"
)
_SEVERAL_LENGTHS = re.compile(rf"\b{_COUNT}(?: months)? (?:and|or) {_COUNT}\b|to.date")
# Words that make a date something other than that of the figures.
_OTHER_DATE = re.compile(
    r"\b(?:due|matur\w*|expir\w*|dated|vs|versus|compared|since|after|before|thereafter"
    r"|remainder|remaining (?:of|in)|prior to|(?:19|20)\d\d (?:\w+ ){0,3}(?:notes?|plan|program))\b"
)
_BARE_YEAR = re.compile(r"(?:^|\| )(?:fiscal |fy ?)?(?:year )?(?:19|20)\d\d ?(?:$|[|(:*])")

_SCALE = re.compile(
    r"(?:\bin|[$€£¥(]|^|\b(?:usd|dollars|shares)) ?(?:[a-z]{0,3}[$€£¥] ?)?"
    r"(thousand|million|billion)s\b|(?<![\d,.])(?:['\u2019$(]|\bin )(000)(?![\d,])"
)
_BUT_SHARES = re.compile(r"\bexcept\b.*\bshares?\b(?! price)")
_PER_SHARE = re.compile(r"\bper[ -](?:\w+ ){0,3}?share\b")
_UNSCALED = re.compile(
    r"\bin (?:(?:whole|actual|full) \w+|dollars|ones|units)\b|\bactuals?\)|\bnot in (?=[tm])"
)


class StatedPeriod(NamedTuple):
    """As much of a period as some words give. It ends in that year, on that month and day."""

    year: int | None = None
    month_day: tuple[int, int] | None = None
    days: int | None = None  # roughly: a quarter has 91

    @property
    def end(self) -> date | None:
        return self.end_in(self.year) if self.year else None

    def end_in(self, year: int) -> date | None:
        if not self.month_day or not date.min.year <= year <= date.max.year:
            return None
        month, day = self.month_day
        return date(year, month, min(day, monthrange(year, month)[1]))

    def completed_by(self, other: "StatedPeriod") -> "StatedPeriod":
        return StatedPeriod(
            self.year or other.year, self.month_day or other.month_day, self.days or other.days
        )


@lru_cache(maxsize=4096)
def stated_period(heading: str) -> StatedPeriod | None:
    """` | ` parts the lines of a heading. None if it has dates, but not of one period."""
    lines = _NUMERIC_DATE.sub(_in_words, heading.lower())
    text = lines.replace(" | ", " ")
    days = [
        (_MONTHS.index((found[1] or found[4])[:3]) + 1, int(found[2] or found[3]))
        for found in _MONTH_DAY.finditer(text)
    ]
    years = set(re.findall(_YEAR, re.sub(r"(?<=\d),(?=(?:19|20)\d\d\b)", ", ", text)))
    if not (days or years):
        return StatedPeriod(days=_length(text))
    if len(years) > 1 or len(set(days)) > 1 or _OTHER_DATE.search(text):
        return None
    if days and not 1 <= days[0][1] <= 31:
        return None
    length = _length(text)
    if not (days or length or _BARE_YEAR.search(lines)):
        return None
    return StatedPeriod(int(years.pop()) if years else None, days[0] if days else None, length)


def _in_words(found: re.Match[str]) -> str:
    """A date in figures, unless its day and month could change places."""
    first, second, year = int(found[1]), int(found[2]), found[3]
    month, day = sorted((first, second))
    if not 1 <= month <= 12 < day:
        return "1900 2000"
    return f"{_MONTHS[month - 1]} {day}, {year if year[2:] else '20' + year}"


def _length(text: str) -> int | None:
    lengths = set()
    for count, unit, whole in _LENGTH.findall(text):
        if whole:
            lengths.add(365 if whole == "year" else 91)
        else:
            number = sum(_COUNTS.get(word) or int(word) for word in re.split("[ -]", count))
            lengths.add(number * 7 if unit == "week" else number * 365 // 12)
    return lengths.pop() if len(lengths) == 1 and not _SEVERAL_LENGTHS.search(text) else None


class StatedScale(NamedTuple):
    """Powers of ten. None where the words leave it open."""

    money: int | None
    shares: int | None
    words: str


@lru_cache(maxsize=4096)
def stated_scale(heading: str) -> StatedScale | None:
    text = heading.lower()
    found = list(_SCALE.finditer(text))
    if not found:
        return StatedScale(0, None, heading) if _UNSCALED.search(text) else None
    start = text.rfind("(", 0, found[0].start() + 1)
    start = start if start >= 0 and ")" not in text[start : found[0].start()] else found[0].start()
    words = heading[start : text.find(")", found[-1].end()) + 1 or len(text)][:160]
    money: set[int] = set()
    shares: set[int] = set()
    end = 0
    for each in found:
        subject, end = text[max(end, each.start() - 60) : each.end()], each.end()
        subject = re.split(r"[(|;:]", subject)[-1] + re.split(r"[,;)]| and| ex", text[end:])[0][:20]
        of_shares = bool(re.search(r"(?<!per )(?<!per-)\bshare(?:s\b| (?:data|amounts))", subject))
        power = POWERS.get(each[1], 3)
        if of_shares:
            shares.add(power)
        if not of_shares or re.search(r"dollar|\$|amounts and", subject):
            money.add(power)
    if _UNSCALED.search(text) and not re.search(r"dollars (?:and \w+ )?in", text):
        money.add(0)
    if not shares and _BUT_SHARES.search(_PER_SHARE.sub("", words.lower())):
        shares.add(0)
    return StatedScale(_only(money), _only(shares), words)


def _only(powers: set[int]) -> int | None:
    return powers.pop() if len(powers) == 1 else None
