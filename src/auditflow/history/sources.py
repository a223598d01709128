"""From the names that `--previous` takes to what they hold."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from auditflow.environment.history import EarlierFiling
from auditflow.errors import AuditError, UsageError
from auditflow.history.choosing import OTHER_COMPANY
from auditflow.history.company_facts import (
    CompanyFacts,
    is_json,
    looks_like_company_facts,
    read_company_facts,
)
from auditflow.history.filings import mentions_company, read_filing
from auditflow.xbrl.folders import filings_below
from auditflow.xbrl.package import is_visible
from auditflow.xbrl.submission import read_submission

EDGAR = "edgar"


class Unused(NamedTuple):
    source: str
    reason: str


Content: TypeAlias = EarlierFiling | CompanyFacts | Unused


class SourceFile(NamedTuple):
    path: Path
    is_named: bool  # by the user, and not merely found in a folder

    def unreadable(self, error: AuditError) -> Unused:
        """One bad file does not spoil a folder, but one that was named stops the audit."""
        if self.is_named:
            raise UsageError(f"--previous {self.path}: {error}") from None
        return Unused(str(self.path), f"unreadable ({error})")


def source_files(names: Iterable[str]) -> list[SourceFile]:
    """Each once. `edgar` names no file."""
    found: dict[str, SourceFile] = {}
    for name in names:
        if not name:
            raise UsageError("--previous is empty; name a filing, a folder, a .json, or edgar")
        for file in _files(Path(name)) if name != EDGAR else ():
            found.setdefault(os.path.abspath(file.path), file)
    return list(found.values())


def read_source(path: Path, offline: bool, cik: str | None = None) -> Content:
    """With a `cik`, other companies' filings are told apart without their taxonomies."""
    if not os.path.isdir(path) and is_json(path):
        return read_company_facts(path)
    submission = read_submission(path)
    if cik and not mentions_company(submission, cik):
        return Unused(str(path), OTHER_COMPANY)
    return read_filing(submission, offline)


def read_sources(names: Iterable[str], offline: bool, cik: str) -> Iterator[Content]:
    for file in source_files(names):
        try:
            yield read_source(file.path, offline, cik)
        except AuditError as error:
            yield file.unreadable(error)


def _files(path: Path) -> list[SourceFile]:
    inside = [*filings_below(path), *_company_facts_below(path)] if os.path.isdir(path) else []
    return [SourceFile(each, each == path) for each in inside or [path]]


def _company_facts_below(folder: Path) -> Iterator[Path]:
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(filter(is_visible, subfolders))
        paths = (Path(parent, name) for name in sorted(filter(is_visible, names)))
        files = (path for path in paths if path.suffix.lower() == ".json" and os.path.isfile(path))
        yield from filter(looks_like_company_facts, files)
