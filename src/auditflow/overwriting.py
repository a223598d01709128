"""Refusing an output that would replace an input or the store."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from auditflow.errors import UsageError
from auditflow.report.formats import is_report
from auditflow.settings import Settings

_DOCUMENTS = (".htm", ".html", ".xhtml", ".xml", ".xbrl", ".xsd")
_REMEDY = "give --output another path"


def refuse_overwriting(output: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """`inputs` are files and folders. An earlier report in such a folder may be replaced."""
    if output is None:
        return
    from auditflow.store.database import files_of  # SQLAlchemy is slow to import

    settings, target = Settings(), _real(output)
    if any(_is_same(target, file) for file in files_of(settings.database_url)):
        raise UsageError(f"{output} is a file of the evidence store; {_REMEDY}")
    if not os.path.isfile(target):
        return
    named = [_containing_file(Path(name)) for name in inputs if name]
    for path in named:
        if _is_same(target, path):
            raise UsageError(f"{output} would replace the input {path}; {_REMEDY}")
    if is_report(target):
        return
    for path in named:
        if os.path.isdir(path) and _is_within(target, path, _files_below(path)):
            raise UsageError(f"{output} would replace a file of the folder {path}; {_REMEDY}")
        if _is_companion(target, path):
            raise UsageError(f"{output} would replace a document beside {path}; {_REMEDY}")
    for folder in filter(None, (settings.taxonomy_dir, settings.cache_dir)):
        if target.is_relative_to(_real(folder)):
            raise UsageError(f"{output} would replace a file of the folder {folder}; {_REMEDY}")


def _containing_file(path: Path) -> Path:
    """The zip for FILING.zip/DOCUMENT. Any other path is returned as it is."""
    return next((parent for parent in path.parents if os.path.isfile(parent)), path)


def _is_companion(target: Path, document: Path) -> bool:
    """A page or an instance is read together with the schema and linkbases beside it."""
    if not (os.path.isfile(document) and _is_document(document) and _is_document(target)):
        return False
    folder = _real(document).parent
    return _is_within(target, folder, folder.glob("*"))


def _is_document(path: Path) -> bool:
    return path.suffix.lower() in _DOCUMENTS


def _is_within(target: Path, folder: Path, files: Iterable[Path]) -> bool:
    return target.is_relative_to(_real(folder)) or any(_is_same(target, file) for file in files)


def _files_below(folder: Path) -> Iterator[Path]:
    return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def _is_same(target: Path, other: Path) -> bool:
    try:
        return target.samefile(other)
    except OSError:  # one of them does not exist yet
        return target == _real(other)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, never raises
