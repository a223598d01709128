"""All that `--previous` gave, from which each filing takes its own history."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from threading import Lock
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.history import Cover, EarlierFiling, History
from auditflow.history import choosing
from auditflow.history.company_facts import CompanyFacts, parse_company_facts
from auditflow.history.filings import NO_COVER, NoCoverError, cover_of, numbers_cache
from auditflow.history.sources import EDGAR, Content, Unused, read_sources
from auditflow.settings import Settings

_MAX_NAMED = 20  # in one warning
_COMPANIES_KEPT = 16  # of those downloaded: a screening takes a company's filings together
NOTHING_EARLIER = "Comparatives were not compared: --previous has no earlier filing of the company."
_NOTHING_USABLE = "--previous has nothing of this company that can be read"
OBSTACLES = (_NOTHING_USABLE, NO_COVER)
WITHOUT_COVER = History(warnings=[NOTHING_EARLIER], obstacle=NO_COVER)


class Choice(NamedTuple):
    history: History
    unused: list[Unused]  # of what is this company's


class Archive:
    """Thread-safe."""

    def __init__(self, contents: Iterable[Content], edgar: bool, offline: bool) -> None:
        self.unusable: list[Unused] = []
        self._by_company: dict[str, list[EarlierFiling | CompanyFacts]] = {}
        for content in contents:
            if isinstance(content, Unused):
                self.unusable.append(content)
            else:
                cik = content.cik if isinstance(content, CompanyFacts) else content.cover.cik
                self._by_company.setdefault(cik, []).append(content)
        self._download = lru_cache(_COMPANIES_KEPT)(downloader(offline)) if edgar else None
        self._lock = Lock()

    def sources(self, but: str | None = None) -> list[str]:
        """Those that could be read, but for one company's."""
        return [c.source for cik, own in self._by_company.items() if cik != but for c in own]

    def before(self, own: Cover) -> Choice:
        given, unused = list(self._by_company.get(own.cik, ())), []
        if self._download:
            with self._lock:
                reply = self._download(own.cik)
            if isinstance(reply, Unused):
                unused.append(reply)
            else:
                given.append(reply)
        replies = [each for each in given if isinstance(each, CompanyFacts)]
        listed = [filing for reply in replies for filing in reply.filings]
        objection = partial(
            choosing.why_not_earlier, own, own_filed=choosing.filing_date(own, listed)
        )
        earlier = []
        for each in given:
            if isinstance(each, CompanyFacts):
                earlier += (found := [f for f in each.filings if not objection(f)])
                reason = None if found else "no earlier filing in it"
            elif not (reason := objection(dated := choosing.dated_by(each, listed))):
                earlier.append(dated)
            if reason:
                unused.append(Unused(each.source, reason))
        filings = choosing.latest_first(earlier)
        for filing in filings:
            if filing.source == EDGAR:
                kept_download(filing.sha256, filing)
        warnings = list(_partly_read(filings)) if filings else [NOTHING_EARLIER]
        obstacle = None if given else _NOTHING_USABLE
        return Choice(History(filings, warnings, obstacle), unused)


def history_of(env: Environment, names: Sequence[str], offline: bool) -> History:
    try:
        own = cover_of(env)
    except NoCoverError:
        return WITHOUT_COVER
    archive = Archive(read_sources(names, offline, own.cik), EDGAR in names, offline)
    history, unused = archive.before(own)
    others = (Unused(source, choosing.OTHER_COMPANY) for source in archive.sources(but=own.cik))
    warnings = [*history.warnings, *not_used([*archive.unusable, *others, *unused])]
    return History(history.filings, warnings, history.obstacle)


def not_used(unused: Iterable[Unused]) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for source, reason in unused:
        by_reason.setdefault(reason, []).append(source)
    for reason, sources in by_reason.items():
        more = f" and {len(sources) - _MAX_NAMED:,} more" if sources[_MAX_NAMED:] else ""
        yield f"Not used as history, {reason}: {', '.join(sources[:_MAX_NAMED])}{more}."


def downloader(offline: bool) -> Callable[[str], CompanyFacts | Unused]:
    from auditflow.edgar.site import EdgarSite, NotOnEdgarError  # httpx is slow to import

    site = EdgarSite(Settings(), offline)

    def download(cik: str) -> CompanyFacts | Unused:
        def read(data: bytes) -> CompanyFacts:
            if (reply := parse_company_facts(data, EDGAR)).cik != cik:
                raise ValueError("another company's")
            return reply

        if not (cik.isascii() and cik.isdecimal() and len(cik) <= 10):
            return Unused(EDGAR, f"the filing's identifier {cik!r:.40} is no CIK")
        try:
            return site.company_facts(int(cik), read)
        except NotOnEdgarError:
            return Unused(EDGAR, f"the SEC has no company facts for CIK {cik}")

    return download


def kept_download(sha256: str, filing: EarlierFiling | None = None) -> EarlierFiling:
    """Keeps what an audit used of a download, for `verify`. LookupError if it was not kept."""

    def given() -> EarlierFiling:
        if filing is None:
            raise LookupError(sha256)
        return filing

    return numbers_cache().get("downloaded", [sha256], given)


def _partly_read(filings: Iterable[EarlierFiling]) -> Iterator[str]:
    for filing in filings:
        if filing.unread:
            yield (
                f"{filing.unread:,} of the facts and relationships of {filing.source} could not "
                "be read, and were not compared; audit it to see which."
            )
