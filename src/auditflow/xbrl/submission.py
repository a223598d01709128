"""A filing's own documents, gathered by XBRL's rules of discovery."""

import hashlib
import posixpath
from dataclasses import dataclass
from pathlib import Path

from auditflow.errors import FilingError
from auditflow.xbrl import markup
from auditflow.xbrl.entry import Document, find_entry, read_document
from auditflow.xbrl.package import Package, open_package


@dataclass(frozen=True)
class Submission:
    source: str
    sha256: str
    entries: tuple[str, ...]  # the documents that hold the facts
    documents: dict[str, bytes]
    standard_urls: tuple[str, ...]  # the published documents that these link to
    mentions: frozenset[str]
    warnings: tuple[str, ...]


def read_submission(path: Path) -> Submission:
    with open_package(path) as package:
        entry = find_entry(package)
        documents = {document.name: document.data for document in entry.documents}
        urls: set[str] = set()
        mentions: set[str] = set()
        waiting = list(entry.documents)
        while waiting:
            document = waiting.pop()
            mentions |= markup.mentions(document.root)
            for link in _links(document):
                if markup.is_url(link):
                    urls.add(link)
                elif link not in documents:
                    waiting.append(_linked(package, link, document.name))
                    documents[link] = waiting[-1].data
        return Submission(
            source=str(path),
            sha256=package.sha256() or _hash(documents),
            entries=tuple(document.name for document in entry.documents),
            documents=documents,
            standard_urls=tuple(sorted(urls)),
            mentions=frozenset(mentions),
            warnings=tuple(
                f"{name} is no part of the main document and was not audited."
                for name in entry.left_out
            ),
        )


def _links(document: Document) -> list[str]:
    try:
        return markup.links(document.root, document.name)
    except markup.MarkupError as error:
        raise FilingError(f"{document.name} {error}; correct it and run again") from None


def _linked(package: Package, name: str, referrer: str) -> Document:
    if name.startswith(("/", "../")) or ":" in name or "\\" in name:
        raise FilingError(
            f"{referrer} refers to {name}, outside the filing's package; "
            "keep all of a filing's files in one folder or zip"
        )
    if package.size(name) is None:
        raise FilingError(
            f"{referrer} needs {name}, which is missing, so no rule was run; "
            "put it beside the document, or use the filing's -xbrl.zip from EDGAR"
        )
    document = read_document(package, name)
    if document.root.tag not in (f"{{{markup.XS}}}schema", f"{{{markup.LINK}}}linkbase"):
        raise FilingError(f"{name} is not a schema or a linkbase; get a fresh copy from EDGAR")
    return document


def _hash(documents: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(documents.items()):
        digest.update(f"{posixpath.basename(name)}\0{len(data)}\0".encode() + data)
    return digest.hexdigest()
