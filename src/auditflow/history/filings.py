"""Reading a filing for its numbers alone."""

from importlib.metadata import version
from pathlib import Path

from auditflow.environment import Environment
from auditflow.environment.history import Cover, EarlierFiling, pack
from auditflow.environment.opening import open_submission
from auditflow.errors import FilingError
from auditflow.settings import Settings
from auditflow.taxonomy.cache import CompiledCache
from auditflow.taxonomy.library import open_library
from auditflow.xbrl.submission import Submission, read_submission
from auditflow.xbrl.values import Fact

NO_COVER = "the filing has no dei:DocumentPeriodEndDate to place it among the company's others"


class NoCoverError(FilingError):
    """Nothing says which period the filing is for."""


def read_filing(filing: Path | Submission, offline: bool) -> EarlierFiling:
    """Loading takes far longer than parsing, so its result is cached by content."""
    submission = read_submission(filing) if isinstance(filing, Path) else filing
    library = open_library(Settings(), offline)

    def load() -> EarlierFiling:
        return as_earlier(open_submission(submission, library))

    standard = (each.digest for each in library.discover(submission.standard_urls).values())
    key = version("auditflow-xbrl"), submission.sha256, *submission.entries, *standard
    return numbers_cache().get("filing", key, load)._replace(source=submission.source)


def numbers_cache() -> CompiledCache:
    """A new one for each use, so that it holds nothing in memory."""
    return CompiledCache(Settings().cache_dir / "history")


def mentions_company(submission: Submission, cik: str) -> bool:
    """False only for another company's filing, which then need not be loaded."""
    documents = (submission.documents[name].replace(b"\0", b"") for name in submission.entries)
    return not cik.isdecimal() or any(cik.encode() in document for document in documents)


def as_earlier(env: Environment) -> EarlierFiling:
    filing, cover = env.filing, cover_of(env)
    numbers = (
        Fact(f.id, f.concept, f.period, f.dimensions, f.unit, f.entity, f.value, f.decimals)
        for f in env.facts
        if f.value is not None and f.entity.lstrip("0") == cover.cik
    )
    packed = pack(fact._replace(filing=filing.sha256) for fact in numbers)
    return EarlierFiling(
        filing.source, filing.sha256, "filing", cover, packed, unread=len(filing.unread)
    )


def cover_of(env: Environment) -> Cover:
    fact = env.cover_fact("DocumentPeriodEndDate") or env.cover_fact("DocumentType")
    if fact is None or fact.period.end is None:
        raise NoCoverError(NO_COVER)
    counts = env.facts_of("dei:EntityCommonStockSharesOutstanding")
    dated = max(filter(None, (each.period.end for each in (fact, *counts))))
    return Cover(fact.entity.lstrip("0"), env.form, fact.period.end, dated)
