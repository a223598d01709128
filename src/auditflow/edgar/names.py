"""The ways to name filings on EDGAR. Nothing here uses the network."""

import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote

from auditflow.errors import UsageError

PERIODIC = frozenset({"10-K", "10-Q", "20-F", "40-F"})

# BRK.B, BAC-PL, NE-WTA. Three letters after a dot are a file's extension.
_TICKER = re.compile(r"[A-Z]{1,6}(\.[A-Z]{1,2}|-[A-Z]{1,4})?")
_CIK = re.compile(r"(?:CIK)?(\d{1,10})", re.ASCII)
_ACCESSION = r"(?P<agent>\d{10})-?(?P<year>\d\d)-?(?P<serial>\d{6})"
# An index page, a document, the package, or the inline viewer's ?doc= for one of them.
_ARCHIVE = re.compile(rf"/Archives/edgar/data/(?P<cik>\d{{1,10}})/{_ACCESSION}(?!\d)", re.ASCII)
_URL = re.compile(r"https?://|(www\.)?sec\.gov/", re.I)


class Ticker(NamedTuple):
    symbol: str


class Filer(NamedTuple):
    cik: int


class Accession(NamedTuple):
    """One filing. Its number begins with the CIK of whoever sent it, often an agent."""

    number: str
    cik: int | None = None


EdgarName: TypeAlias = Ticker | Filer | Accession


@dataclass(frozen=True)
class Selection:
    """A filter on filings: --form, --last, --since and --until."""

    forms: frozenset[str] = PERIODIC
    last: int | None = None
    since: date | None = None
    until: date | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise UsageError(f"--since {self.since} is after --until {self.until}; swap them")

    def includes(self, form: str, filed: date) -> bool:
        return form in self.forms and (self.since or date.min) <= filed <= (self.until or date.max)

    def __str__(self) -> str:
        since = f" filed since {self.since}" if self.since else ""
        until = f" up to {self.until}" if self.until else ""
        return f"{' or '.join(sorted(self.forms))} with XBRL{since}{until}"


def parse_name(text: str) -> EdgarName | None:
    """None for what can only be a path. A ticker must be in capitals, since few paths are."""
    if _URL.match(text):
        if not (found := _ARCHIVE.search(unquote(text))):
            raise UsageError(
                "not the address of a filing; use one with /Archives/edgar/data/CIK/ACCESSION"
            )
        return Accession(_number(found), int(found["cik"]))
    if found := re.fullmatch(_ACCESSION, text, re.ASCII):
        return Accession(_number(found))
    if found := _CIK.fullmatch(text):
        return Filer(int(found[1]))
    return Ticker(text.replace(".", "-")) if _TICKER.fullmatch(text) else None


def _number(found: re.Match[str]) -> str:
    return "-".join(found.group("agent", "year", "serial"))
