"""Filings that grow in the ways that invite more than linear work."""

from calendar import monthrange
from datetime import date, timedelta
from itertools import combinations_with_replacement


def findings_on_one_concept(draft, count):
    for number in range(count):
        draft.fact("Goodwill", -1000 - number, str(date(2025, 12, 31) - timedelta(days=number)))


def conflicting_duplicates(draft, count):
    """Of a total, so that each but one is a finding."""
    draft.calculation("Balance", "Assets", ["Cash", "Goodwill"])
    draft.fact("Cash", 400)
    draft.fact("Goodwill", 600)
    for number in range(count):
        draft.fact("Assets", 1000 + 17 * number)


def span(first, last):
    """Of months, counted from January 2020."""
    year, month = 2020 + last // 12, last % 12 + 1
    start = date(2020 + first // 12, first % 12 + 1, 1)
    return f"{start}/{date(year, month, monthrange(year, month)[1])}"


def every_span(draft, months, wrong=None, concept="Revenues"):
    """`wrong` gives what to add to some of the spans."""
    for first, last in combinations_with_replacement(range(months), 2):
        amount = sum(1000 + 37 * month for month in range(first, last + 1))
        draft.fact(concept, amount + (wrong or {}).get((first, last), 0), span(first, last))


def _amount(number):
    """Irregular, so that few sums hold by accident."""
    return 1000 + number * number * 7919 % 90_001


def many_members(draft, count):
    """Of one axis, with a total that is wrong in one year."""
    members = [f"ex:Site{number}Member" for number in range(count)]
    draft.role("Sites", "Disclosure")
    draft.cube("Sites", ["Revenues"], {"ex:SiteAxis": members})
    for year, error in enumerate((0, 4_321)):
        period, values = span(12 * year, 12 * year + 11), [_amount(n + year) for n in range(count)]
        for member, value in zip(members, values, strict=True):
            draft.fact("Revenues", value, period, {"ex:SiteAxis": member})
        draft.fact("Revenues", sum(values) + error, period)


def many_lines(draft, count):
    """Of one calculation, with a total that is wrong in one year."""
    lines = [f"ex:Line{number}" for number in range(count)]
    draft.calculation("Balance", "Assets", lines)
    for year, error in enumerate((0, 4_321)):
        period, values = f"{2024 + year}-12-31", [_amount(n + year) for n in range(count)]
        for line, value in zip(lines, values, strict=True):
            draft.fact(line, value, period)
        draft.fact("Assets", sum(values) + error, period)


def many_columns(draft, count):
    """Of one calculation, which fails in every tenth."""
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    for number in range(count):
        day = str(date(2025, 12, 31) - timedelta(days=30 * number))
        cash, land = _amount(number), _amount(number + count)
        total = cash + land + 4_321 * (number % 10 == 9)
        for line, value in (("Cash", cash), ("Land", land), ("Assets", total)):
            draft.fact(line, value, day)
