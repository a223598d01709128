"""Reading what EDGAR serves. Each reader raises ValueError for anything else."""

import io
import re
import zipfile
from datetime import date
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

from auditflow.edgar.names import Accession

_NUMBER = r"\d{10}-\d\d-\d{6}"
_INDEX_HEADER = "CIK|Company Name|Form Type|Date Filed|Filename"
_INDEX_ROW = re.compile(rf"^(\d+)\|.*\|(.*)\|(\d{{4}}-\d\d-\d\d)\|\S*/({_NUMBER})\.txt", re.M)


class ListedFiling(NamedTuple):
    """A row of a company's submissions or of a quarterly index."""

    filed: date
    accession: Accession
    form: str


class _Company(BaseModel):
    cik_str: int
    ticker: str


class FilingsPage(BaseModel):
    """A filer's filings, newest first, as columns."""

    numbers: list[Annotated[str, Field(pattern=f"^{_NUMBER}$")]] = Field(alias="accessionNumber")
    dates: list[date] = Field(alias="filingDate")
    forms: list[str] = Field(alias="form")
    tagged: list[bool | None] | None = Field(None, alias="isXBRL")

    def filings(self, cik: int) -> list[ListedFiling]:
        """Those that have XBRL."""
        tagged = self.tagged or [True] * len(self.numbers)
        rows = zip(self.numbers, self.dates, self.forms, tagged, strict=False)
        return [
            ListedFiling(filed, Accession(number, cik), form)
            for number, filed, form, has_xbrl in rows
            if has_xbrl
        ]


class OlderPage(BaseModel):
    name: str = Field(pattern=r"^[\w-]+\.json$")
    last_filed: date = Field(date.max, alias="filingTo")


class _Filings(BaseModel):
    recent: FilingsPage
    files: list[OlderPage] = []


class Submissions(BaseModel):
    filings: _Filings


def read_tickers(data: bytes) -> dict[str, int]:
    companies = TypeAdapter(dict[str, _Company]).validate_json(data)
    if not companies:
        raise ValueError("no tickers")
    return {company.ticker: company.cik_str for company in companies.values()}


def read_index(data: bytes) -> list[ListedFiling]:
    """A quarter's `xbrl.idx`."""
    if _INDEX_HEADER not in (text := data.decode("latin-1")):
        raise ValueError("not an index")
    return [
        ListedFiling(date.fromisoformat(filed), Accession(number, int(cik)), form)
        for cik, form, filed, number in _INDEX_ROW.findall(text)
    ]


def check_package(data: bytes) -> None:
    try:
        zipfile.ZipFile(io.BytesIO(data)).close()
    except zipfile.BadZipFile as error:
        raise ValueError(error) from None
