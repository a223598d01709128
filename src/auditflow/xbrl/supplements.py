"""The files of a filing that validators read, and the rules do not."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from auditflow.errors import FilingError
from auditflow.xbrl import markup
from auditflow.xbrl.entry import ParsedDocument, read_document
from auditflow.xbrl.package import Package

_XHTML = "http://www.w3.org/1999/xhtml"
_HINTS = "{http://www.w3.org/2001/XMLSchema-instance}schemaLocation"
_ATTACHED = f"//*[namespace-uri() = '{_XHTML}']/@*[name() = 'src' or name() = 'href']"


class Supplements(NamedTuple):
    # Reference linkbases, schemas that xsi:schemaLocation names, and pages with their own scripts.
    documents: dict[str, bytes]
    standard_urls: tuple[str, ...]  # what these link to, and the standard reference linkbases
    hinted_urls: tuple[str, ...]  # by xsi:schemaLocation, which a validator may ignore
    trimmed: tuple[str, ...]  # the documents from which what sec.gov adds was left out
    missing: tuple[str, ...]  # linkbases that are named, and are not there under that name


def read_supplements(package: Package, documents: Collection[ParsedDocument]) -> Supplements:
    """A file that is missing is left for Arelle to report."""
    found = {each.name: each.with_scripts for each in documents if each.with_scripts}
    seen = {each.name for each in documents}
    urls: set[str] = set()
    hints: set[str] = set()
    named: set[str] = set()
    waiting = [(each, _linkbases(each)) for each in documents]
    while waiting:
        document, links = waiting.pop()
        hinted = list(_hinted(document))
        hints.update(filter(markup.is_url, hinted))
        urls.update(filter(markup.is_url, links))
        named.update(links)
        for name in _present(package, {*links, *hinted} - seen):
            seen.add(name)
            found[name] = package.read(name)
            with suppress(FilingError, markup.MarkupError):  # Arelle says what is wrong with it
                parsed = read_document(package, name)
                found[name] = parsed.data
                waiting.append((parsed, [*markup.links(parsed.root, name), *_linkbases(parsed)]))
    trimmed = tuple(sorted(each.name for each in documents if each.is_trimmed))
    missing = tuple(sorted(named - urls - seen))
    return Supplements(found, tuple(sorted(urls)), tuple(sorted(hints)), trimmed, missing)


def read_attachments(package: Package, documents: Collection[ParsedDocument]) -> dict[str, bytes]:
    """The documents with nothing left out, and the images and exhibits that they name."""
    named = {name for d in documents for name in _resolved(d, markup.select(d.root, _ATTACHED))}
    names = _present(package, named | {document.name for document in documents})
    return {name: package.read(name) for name in names}


def _linkbases(document: ParsedDocument) -> list[str]:
    if document.root.tag == f"{{{markup.LINK}}}linkbase":
        return []
    references = document.root.iter(f"{{{markup.LINK}}}linkbaseRef")
    return list(_resolved(document, (r.get(f"{{{markup.XLINK}}}href", "") for r in references)))


def _hinted(document: ParsedDocument) -> Iterator[str]:
    words = document.root.get(_HINTS, "").split()
    pairs = zip(words[::2], words[1::2], strict=False)
    return _resolved(document, (place for namespace, place in pairs if namespace != _XHTML))


def _resolved(document: ParsedDocument, links: Iterable[str]) -> Iterator[str]:
    for link in links:
        with suppress(ValueError):
            yield markup.resolve(document.name, link)


def _present(package: Package, names: set[str]) -> Iterator[str]:
    for name in sorted(filter(markup.is_inside, names)):
        with suppress(FilingError, OSError, ValueError):  # no file can have such a name
            if package.size(name) is not None:
                yield name
