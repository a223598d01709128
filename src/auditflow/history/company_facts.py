"""Reading the SEC's company facts: every undimensioned standard number that a company has filed."""

import json
import re
from collections import Counter
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, NamedTuple, NotRequired

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from typing_extensions import TypedDict

from auditflow.checksums import sha256
from auditflow.environment.history import Cover, EarlierFiling, pack
from auditflow.errors import FilingError
from auditflow.xbrl.amounts import MAX_PLACES, plain
from auditflow.xbrl.package import MAX_BYTES
from auditflow.xbrl.values import Fact, Period

# Proxy statements and fee tables repeat a few figures, often at the wrong scale.
_HAS_STATEMENTS = re.compile(r"(10-[KQ]T?|[24]0-F|[68]-K|[SF]-(1|4|11)|10-12[BG])(/A)?")
_REMEDY = "give the reply of data.sec.gov/api/xbrl/companyfacts/CIK##########.json"
_HEAD = 4096


def _within_limits(value: Decimal) -> Decimal:
    if abs(value.adjusted()) > MAX_PLACES or int(value.as_tuple().exponent) < -MAX_PLACES:
        raise ValueError(f"it has more than {MAX_PLACES} digits")
    return value


class _Row(TypedDict):
    start: NotRequired[date | None]
    end: date
    val: Annotated[Decimal, AfterValidator(_within_limits)]
    accn: str
    form: str
    filed: date


class _Concept(TypedDict):
    units: dict[str, list[_Row]]


class _Reply(BaseModel):
    cik: int = Field(gt=0)
    facts: dict[str, dict[str, _Concept]]


class CompanyFacts(NamedTuple):
    source: str
    cik: str
    filings: list[EarlierFiling]


def is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json" or _head(path).lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{"


def looks_like_company_facts(path: Path) -> bool:
    """For a file in a folder, where other JSON is no concern of ours."""
    return bool(re.search(r"CIK\d{10}|facts", path.name, re.I)) or b'"entityName"' in _head(path)


def read_company_facts(path: Path) -> CompanyFacts:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES // 10**6} MB")
        return parse_company_facts(data, str(path))
    except OSError as error:
        raise FilingError(f"cannot be read ({error.strerror}); check the path") from None
    except ValueError as error:
        raise FilingError(f"is not the SEC's company facts ({error}); {_REMEDY}") from None


def parse_company_facts(data: bytes, source: str) -> CompanyFacts:
    """Raises ValueError for anything else."""
    try:
        reply = _Reply.model_validate(json.loads(data, parse_float=Decimal))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ValueError(f"{place}: {first['msg']}" if place else "it is no object") from None
    except (RecursionError, ArithmeticError):
        raise ValueError("it nests too deep, or has a number beyond all limits") from None
    cik = str(reply.cik)
    by_filing: dict[tuple[date, str, str], list[Fact]] = {}
    for prefix, concepts in reply.facts.items():
        for name, concept in concepts.items():
            for unit, rows in concept["units"].items():
                for row in rows:
                    period = Period(row.get("start"), row["end"])
                    fact = Fact(0, f"{prefix}:{name}", period, (), unit, cik, row["val"])
                    by_filing.setdefault((row["filed"], row["accn"], row["form"]), []).append(fact)
    filings = [
        filing
        for (filed, accession, form), facts in sorted(by_filing.items())
        if _HAS_STATEMENTS.fullmatch(form)
        and (filing := _filing(source, filed, accession, form, facts))
    ]
    return CompanyFacts(source, cik, filings)


def _filing(
    source: str, filed: date, accession: str, form: str, facts: list[Fact]
) -> EarlierFiling | None:
    if (period_end := _period_end(facts, filed)) is None:
        return None
    rows = {f"{f.concept} {f.period} {f.unit} {plain(f.amount)}": f for f in facts}
    order = sorted(rows)
    digest = sha256(json.dumps([accession, form, str(filed), order]).encode())
    counts = (f.period.end for f in facts if f.concept == "dei:EntityCommonStockSharesOutstanding")
    cover = Cover(facts[0].entity, form, period_end, max([period_end, *filter(None, counts)]))
    packed = pack(rows[row]._replace(id=n, filing=digest) for n, row in enumerate(order))
    return EarlierFiling(source, digest, "company facts", cover, packed, accession, filed)


def _period_end(facts: list[Fact], filed: date) -> date | None:
    """The reply does not give it. It is the last day that has more than a few stray numbers."""
    ends = (fact.period.end for fact in facts if not fact.concept.startswith("dei:"))
    counts = Counter(end for end in ends if end and end <= filed)
    most = max(counts.values(), default=0)
    return max((end for end, count in counts.items() if 4 * count >= most), default=None)


def _head(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # a pipe would block
            with path.open("rb") as file:
                return file.read(_HEAD).replace(b"\0", b"")
    return b""
