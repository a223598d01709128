"""Which of a company's filings came before this one.

Company facts say when each was filed. A filing does not, so its period and its cover's date decide.
"""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from auditflow.environment.history import Cover, EarlierFiling

_SAME_PERIOD = timedelta(days=10)  # a year of 52 weeks is sometimes dated at the month's end
_HORIZON = timedelta(days=3 * 366) + _SAME_PERIOD  # back to the opening balances of three years
_RECASTS = ("8-K", "6-K", "S-", "F-", "10-12")

OTHER_COMPANY = "of another company"
SAME_PERIOD = "this filing, or another version of it"
LATER = "filed later"
TOO_OLD = "more than three years older"


def why_not_earlier(own: Cover, other: EarlierFiling, own_filed: date) -> str | None:
    cover = other.cover
    if cover.cik != own.cik:
        return OTHER_COMPANY
    if _is_same_period(own, cover):
        return SAME_PERIOD
    if cover.period_end > own.period_end:
        return LATER
    if own.period_end - cover.period_end > _HORIZON:
        return TOO_OLD
    if other.filed:
        return LATER if other.filed > own_filed else None
    # An old period may be amended or recast at any time.
    is_reissue = cover.is_amendment or cover.form.startswith(_RECASTS)
    return LATER if is_reissue and cover.dated > own.dated else None


def filing_date(own: Cover, listed: Sequence[EarlierFiling]) -> date:
    """By the company facts. If they lack this filing, it precedes those of its period and later."""
    for candidates in (
        [f for f in listed if _is_same_report(own, f.cover) and f.cover.dated == own.dated],
        [f for f in listed if _is_same_report(own, f.cover)],
        [f for f in listed if _follows(own, f.cover)],
    ):
        if candidates:
            return min(filing.filed or date.max for filing in candidates)
    return date.max


def dated_by(filing: EarlierFiling, listed: Sequence[EarlierFiling]) -> EarlierFiling:
    """With the accession number and the filing date that the company facts have for it."""
    same = [other for other in listed if _is_same_report(filing.cover, other.cover)]
    if same[1:]:
        same = [other for other in same if other.cover.dated == filing.cover.dated]
    if len(same) != 1:
        return filing
    return filing._replace(accession=same[0].accession, filed=same[0].filed)


def latest_first(filings: Iterable[EarlierFiling]) -> list[EarlierFiling]:
    """Each once. A filing itself says all that the company facts say of it, and more."""

    def recency(filing: EarlierFiling) -> tuple[object, ...]:
        cover = filing.cover
        return filing.filed or cover.dated, cover.period_end, cover.is_amendment, filing.sha256

    distinct: dict[tuple[str, Cover], EarlierFiling] = {}
    for filing in filings:
        distinct.setdefault((filing.sha256, filing.cover), filing)
    whole = {f.accession for f in distinct.values() if f.origin == "filing"}
    kept = (f for f in distinct.values() if f.origin == "filing" or f.accession not in whole)
    return sorted(kept, key=recency, reverse=True)


def _is_same_period(one: Cover, other: Cover) -> bool:
    return abs(one.period_end - other.period_end) <= _SAME_PERIOD


def _is_same_report(one: Cover, other: Cover) -> bool:
    return (one.cik, one.form) == (other.cik, other.form) and _is_same_period(one, other)


def _follows(own: Cover, other: Cover) -> bool:
    if own.is_amendment:
        return other.dated > own.dated and other.period_end > own.period_end
    return other.period_end > own.period_end or _is_same_period(own, other)
