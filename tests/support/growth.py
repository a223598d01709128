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
