"""Finding again the history that a result records."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from auditflow.environment.history import EarlierFiling, History
from auditflow.errors import AuditError, UsageError
from auditflow.history.archive import downloader, kept_download
from auditflow.history.company_facts import CompanyFacts
from auditflow.history.sources import EDGAR, Content, Unused, read_source, read_sources
from auditflow.results import AuditResult
from auditflow.results.history import HISTORY_RULE, EarlierSource


def recorded_history(report: AuditResult, names: Sequence[str], offline: bool) -> History:
    """Each filing is known by its hash, and is sought in `names` and then where it was.

    Raises UsageError if one is missing or differs, since a replay would then blame the report.
    """
    if not report.previous:
        if names:
            raise UsageError("the report was compared with no earlier filing; leave out --previous")
        stated = (r for r in report.rules if r.rule == HISTORY_RULE and r.status == "undecided")
        return History(obstacle=next((rule.reason for rule in stated), None))
    missing = list(report.previous)
    seen: list[EarlierFiling] = []
    faults: dict[str, str] = {}
    for content in _candidates(report.previous, names, offline):
        if isinstance(content, Unused):
            faults[content.source] = content.reason
        else:
            seen += content.filings if isinstance(content, CompanyFacts) else [content]
        if not (missing := [record for record in missing if not _find(record, seen)]):
            break
    if missing:
        raise UsageError(_why_missing(missing, seen, faults))
    return History(list(filter(None, (_find(record, seen) for record in report.previous))))


def _candidates(
    records: Sequence[EarlierSource], names: Sequence[str], offline: bool
) -> Iterator[Content]:
    """The cheapest first."""
    cik = records[0].cik
    yield from read_sources(names, offline, cik)
    for record in records:
        with suppress(LookupError):
            yield kept_download(record.sha256)
    sources = dict.fromkeys(record.source for record in records)
    for source in sources:
        try:
            if source != EDGAR and _is_there(Path(source)):
                yield read_source(Path(source), offline)
        except AuditError as error:
            yield Unused(source, str(error))
    if EDGAR in (*sources, *names):
        for cached_only in dict.fromkeys((True, offline)):
            try:
                yield downloader(cached_only)(cik)
            except AuditError as error:
                yield Unused(EDGAR, str(error))


def _is_there(path: Path) -> bool:
    """Also true for FILING.zip/DOCUMENT. A report may name any path, so no pipe or device."""
    return os.path.isdir(path) or any(map(os.path.isfile, (path, *path.parents)))


def _find(record: EarlierSource, seen: Sequence[EarlierFiling]) -> EarlierFiling | None:
    """Under its recorded name, which the findings' messages quote."""
    for filing in seen:
        if (filing.sha256, filing.cover.period_end) == (record.sha256, record.period_end):
            return filing._replace(
                source=record.source, accession=record.accession, filed=record.filed
            )
    return None


def _why_missing(
    missing: Sequence[EarlierSource], seen: Sequence[EarlierFiling], faults: dict[str, str]
) -> str:
    first = missing[0]
    about = first.cik, first.form, first.period_end, first.origin
    alike = (f.source for f in seen if (*f.cover[:3], f.origin) == about)
    if other := next(alike, None):
        cause = f"differs from the one now in {other}"
    else:
        cause = (
            f"cannot be had ({faults[first.source]})" if first.source in faults else "is missing"
        )
    more = f", and {len(missing) - 1} more cannot be found either" if missing[1:] else ""
    return (
        f"the report was compared with the {first.form} for {first.period_end} from "
        f"{first.source}, which {cause}{more}; give what the audit used with --previous"
    )
