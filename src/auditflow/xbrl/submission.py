"""A filing's own documents, gathered by XBRL's rules of discovery."""

import hashlib
import posixpath
from dataclasses import dataclass
from pathlib import Path

from auditflow.errors import FilingError
from auditflow.xbrl import markup
from auditflow.xbrl.catalog import CATALOG, catalog_addresses
from auditflow.xbrl.containers import open_package
from auditflow.xbrl.entry import MainDocuments, ParsedDocument, find_main_documents, read_document
from auditflow.xbrl.leftovers import unreached_linkbases
from auditflow.xbrl.package import Package
from auditflow.xbrl.supplements import Supplements, read_attachments, read_supplements
from auditflow.xbrl.survey import PAGES

_REFERENCES = "//link:linkbaseRef[contains(@xlink:role, 'referenceLinkbaseRef')]/@xlink:href"
_DAMAGED = "is empty, damaged or unreadable, and may be a part of the filing"


@dataclass(frozen=True)
class Submission:
    source: str
    sha256: str
    entries: tuple[str, ...]  # the documents that hold the facts
    documents: dict[str, bytes]
    aliases: dict[str, str]  # the document for each link that does not use its name
    standard_urls: tuple[str, ...]  # the published documents that these link to
    mentions: frozenset[str]
    unread: tuple[str, ...]
    warnings: tuple[str, ...]
    supplements: Supplements
    damaged: tuple[str, ...]  # those of `unread` that a validator cannot read either
    other_pages: tuple[str, ...]  # tagged, but no part of the main document
    is_alone: bool  # whether all of the package's files are this filing's
    attachments: dict[str, bytes]  # on request, for the official validators


def read_submission(path: Path, attachments: bool = False) -> Submission:
    with open_package(path) as outer:
        entry = find_main_documents(outer)
        package = entry.package
        addresses = _addresses(package)
        documents = {document.name: document.data for document in entry.documents}
        aliases: dict[str, str] = {}
        urls: set[str] = set()
        mentions: set[str] = set()
        references: set[str] = set()
        waiting, parsed = list(entry.documents), []
        while waiting:
            parsed.append(document := waiting.pop())
            mentions |= markup.mentions(document.root)
            references.update(_references(document))
            for link in _links(document):
                # A package's own copy of a standard taxonomy never stands in for the publisher's.
                if markup.is_url(link) and (markup.is_standard(link) or link not in addresses):
                    urls.add(link)
                    continue
                name = addresses.get(link) or _linked(package, link, document.name)
                if name != link:
                    aliases[link] = name
                if name not in documents:
                    waiting.append(_taxonomy_document(package, name))
                    documents[name] = waiting[-1].data
        copies = {name for url, name in addresses.items() if markup.is_standard(url)}
        unread, warnings = _not_read(entry, documents.keys() | copies, references)
        return Submission(
            source=str(path),
            sha256=outer.sha256() or package.sha256() or _hash(documents, unread),
            entries=tuple(document.name for document in entry.documents),
            documents=documents,
            aliases=aliases,
            standard_urls=tuple(sorted(urls)),
            mentions=frozenset(mentions),
            unread=tuple(unread),
            warnings=tuple(warnings),
            supplements=read_supplements(package, parsed),
            damaged=tuple(why for why in unread if why.endswith(_DAMAGED)),
            other_pages=tuple(name for name in entry.left_out if name.lower().endswith(PAGES)),
            is_alone=entry.is_alone,
            attachments=read_attachments(package, parsed) if attachments else {},
        )


def _not_read(
    entry: MainDocuments, reached: set[str], references: set[str]
) -> tuple[list[str], list[str]]:
    """The unread files that may hide a finding, and those that only deserve a warning."""
    linkbases = unreached_linkbases(entry, reached, references)
    unread = [f"{name} is a linkbase that no linkbaseRef brings in" for name in linkbases]
    warnings = [
        f"{name} is no part of the main document and was not audited." for name in entry.left_out
    ]
    for name in entry.damaged:
        if name not in reached and name not in linkbases:
            why = f"{name} {_DAMAGED}"
            if entry.is_alone:
                unread.append(why)
            else:
                warnings.append(f"{why}.")
    return unread, warnings


def _addresses(package: Package) -> dict[str, str]:
    """The web addresses by which a report package refers to its own files."""
    names = package.names()
    return {
        url: name
        for catalog in names
        if f"/{catalog}".endswith(f"/{CATALOG}")
        for url, name in catalog_addresses(
            catalog, read_document(package, catalog).root, names
        ).items()
    }


def _references(document: ParsedDocument) -> list[str]:
    is_schema = document.root.tag == f"{{{markup.XS}}}schema"
    hrefs = markup.select(document.root, _REFERENCES) if is_schema else []
    return [markup.resolve(document.name, href) for href in hrefs if "//" not in href]


def _links(document: ParsedDocument) -> list[str]:
    try:
        return markup.links(document.root, document.name)
    except markup.MarkupError as error:
        raise FilingError(f"{document.name} {error}; correct it and run again") from None


def _linked(package: Package, name: str, referrer: str) -> str:
    """The file's name. Its case may differ from the link's, as Windows and macOS allow."""
    if not markup.is_inside(name):
        raise FilingError(
            f"{referrer} refers to {name}, outside the filing's package; "
            "keep all of a filing's files in one folder or zip"
        )
    if package.size(name) is not None:
        return name
    if len(alike := [other for other in package.names() if other.lower() == name.lower()]) != 1:
        raise FilingError(
            f"{referrer} needs {name}, which is missing, so no rule was run; "
            "put it beside the document, or use the filing's -xbrl.zip from EDGAR"
        )
    return alike[0]


def _taxonomy_document(package: Package, name: str) -> ParsedDocument:
    document = read_document(package, name)
    if document.root.tag not in (f"{{{markup.XS}}}schema", f"{{{markup.LINK}}}linkbase"):
        raise FilingError(f"{name} is not a schema or a linkbase; get a fresh copy from EDGAR")
    return document


def _hash(documents: dict[str, bytes], unread: list[str]) -> str:
    """Includes the unread files, or `screen` would reuse the result of a copy that lacks them."""
    digest = hashlib.sha256()
    for name, data in sorted(documents.items()):
        digest.update(f"{posixpath.basename(name)}\0{len(data)}\0".encode() + data)
    digest.update("\0".join(unread).encode("utf-8", "replace"))
    return digest.hexdigest()
