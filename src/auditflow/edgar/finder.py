"""Finding filings on EDGAR, and their XBRL packages."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path

from auditflow.edgar.names import Accession, EdgarName, Filer, Selection
from auditflow.edgar.replies import ListedFiling
from auditflow.edgar.site import EdgarSite, NotOnEdgarError
from auditflow.errors import UsageError
from auditflow.settings import Settings

_FIRST_XBRL = date(2005, 1, 1)


class Edgar:
    def __init__(self, settings: Settings, offline: bool) -> None:
        self._site = EdgarSite(settings, offline)

    def find(self, name: EdgarName | None, selection: Selection) -> list[Accession]:
        """Newest first. With no name, the filings of every company."""
        if isinstance(name, Accession):
            return [name]
        if name:
            cik = name.cik if isinstance(name, Filer) else self._cik(name.symbol)
            filings = self._of_filer(cik, selection.since or _FIRST_XBRL)
        elif selection.since:
            filings = self._of_all_filers(selection.since, selection.until or date.max)
        else:
            raise UsageError("name a filing or a company, or give --since for every company's")
        wanted = _distinct(f for f in filings if selection.includes(f.form, f.filed))
        last = selection.last or (None if selection.since else 1)
        if not (found := list(islice(wanted, last))):
            raise NotOnEdgarError(f"EDGAR lists no {selection}; check --form and the dates")
        return [filing.accession for filing in found]

    def package(self, filing: Accession) -> Path:
        number = filing.number
        # Without a CIK, try the sender's: large companies file for themselves.
        with suppress(NotOnEdgarError):
            return self._site.package(filing.cik or int(number[:10]), number)
        if filing.cik is None and (cik := self._filer_of(number)):
            return self._site.package(cik, number)
        remedy = "check that it has XBRL" if filing.cik else "check the number, or give its URL"
        raise NotOnEdgarError(f"EDGAR has no XBRL package for {number}; {remedy}")

    def _cik(self, symbol: str) -> int:
        if (cik := self._site.tickers().get(symbol)) is None:
            raise NotOnEdgarError(f"EDGAR lists no ticker {symbol}; check it, or give the CIK")
        return cik

    def _of_filer(self, cik: int, since: date) -> Iterator[ListedFiling]:
        """An older page is downloaded only when the newer ones have not been enough."""
        filer = self._site.submissions(cik)
        yield from _newest_first(filer.filings.recent.filings(cik))
        for page in sorted(filer.filings.files, key=lambda page: page.last_filed, reverse=True):
            if (since - page.last_filed).days < 7:  # a page's dates are approximate
                yield from _newest_first(self._site.older_page(page.name).filings(cik))

    def _of_all_filers(self, since: date, until: date) -> Iterator[ListedFiling]:
        today = date.today()
        for start in _quarters(max(since, _FIRST_XBRL), min(until, today)):
            try:
                yield from _newest_first(self._site.quarter(start))
            except NotOnEdgarError:
                if (today - start).days > 7:  # a new quarter has no index in its first days
                    raise

    def _filer_of(self, number: str) -> int | None:
        # A filing sent late on 31 December is dated in the next year.
        year = 2000 + int(number[11:13])
        for start in reversed(_quarters(date(year, 1, 1), min(date(year + 1, 1, 1), date.today()))):
            with suppress(NotOnEdgarError):
                for filing in self._site.quarter(start):
                    if filing.accession.number == number:
                        return filing.accession.cik
        return None


def _quarters(since: date, until: date) -> list[date]:
    """The first days of the quarters that the range touches, newest first."""
    first, last = (day.year * 4 + (day.month - 1) // 3 for day in (since, until))
    return [date(n // 4, n % 4 * 3 + 1, 1) for n in range(last, first - 1, -1)]


def _newest_first(filings: list[ListedFiling]) -> list[ListedFiling]:
    return sorted(filings, key=lambda filing: filing.filed, reverse=True)


def _distinct(filings: Iterable[ListedFiling]) -> Iterator[ListedFiling]:
    """A joint filing is listed under each of its registrants."""
    seen: set[str] = set()
    for filing in filings:
        if filing.accession.number not in seen:
            seen.add(filing.accession.number)
            yield filing
