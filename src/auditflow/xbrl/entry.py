"""Finding the documents that hold a filing's facts."""

import posixpath
import re
from typing import NamedTuple

from auditflow.errors import FilingError
from auditflow.xbrl import markup
from auditflow.xbrl.package import Package, Zip

INLINE = ("http://www.xbrl.org/2013/inlineXBRL", "http://www.xbrl.org/2008/inlineXBRL")
_PAGES = (".htm", ".html", ".xhtml")
_INSTANCES = (".xml", ".xbrl")
_STANDARD_NAMESPACE = re.compile(r"https?://([\w.]+\.)?(xbrl\.org|w3\.org|fasb\.org|sec\.gov)/")
# sec.gov adds these to the pages that it serves. EDGAR accepts neither in a filing.
_SCRIPTS = re.compile(rb"<(script|noscript)\b(?:[^<>]*/>|[^<>]*>[^\0]{0,20000}?</\1\s*>)", re.I)


class Document(NamedTuple):
    name: str
    data: bytes
    root: markup.Element

    def values(self, path: str) -> frozenset[str]:
        return frozenset(markup.select(self.root, path))

    @property
    def schemas(self) -> frozenset[str]:
        hrefs = self.values("//link:schemaRef/@xlink:href")
        return frozenset(markup.resolve(self.name, href) for href in hrefs)

    @property
    def is_inline(self) -> bool:
        return any(True for _ in self.root.iter(*(f"{{{ns}}}*" for ns in INLINE)))


class Entry(NamedTuple):
    documents: list[Document]  # one instance, or an inline set with its head first
    left_out: list[str]  # other tagged documents of the package, and zips within a zip


def read_document(package: Package, name: str) -> Document:
    data = package.read(name)
    if name.lower().endswith(_PAGES):
        data = _SCRIPTS.sub(lambda found: b"\n" * found[0].count(b"\n"), data)
    try:
        return Document(name, data, markup.parse(data))
    except markup.MarkupError as error:
        raise FilingError(f"{name} {error}; get a fresh copy from EDGAR or its author") from None


def find_entry(package: Package) -> Entry:
    if package.entry:
        return Entry(_named(package, package.entry), [])
    names = package.names()
    pages = _read_pages(package, [name for name in names if name.lower().endswith(_PAGES)])
    sets = _inline_sets(pages)
    # An instance beside an inline set is the same facts, extracted.
    if not any(map(_has_own_schema, sets)):
        instances = [
            n for n in names if n.lower().endswith(_INSTANCES) and _is_instance(package, n)
        ]
        extracted = {page.name.replace(".htm", "_htm.xml") for page in pages}
        sets += [[read_document(package, name)] for name in instances if name not in extracted]
    # Fee exhibits are tagged apart, against the SEC's schemas alone.
    chosen = list(filter(_has_own_schema, sets)) or sets
    if not chosen:
        raise FilingError(
            "holds no XBRL instance and no inline XBRL page with a schema reference; "
            "use the filing's -xbrl.zip from EDGAR"
        )
    if len(chosen) > 1:
        heads = ", ".join(documents[0].name for documents in chosen[:5])
        raise FilingError(
            f"holds {len(chosen)} filings ({heads}); name one document, as FOLDER/NAME or ZIP/NAME"
        )
    # Beside the only filing, a page with no schema of its own can only be a part of it.
    taken = {document.name for documents in sets for document in documents}
    strays = [page for page in pages if page.name not in taken and chosen[0][0].is_inline]
    others = [documents[0].name for documents in sets if documents is not chosen[0]]
    zips = [name for name in names if name.lower().endswith(".zip")]
    return Entry(chosen[0] + strays, others + zips if isinstance(package, Zip) else others)


def _named(package: Package, name: str) -> list[Document]:
    if package.size(name) is None:
        raise FilingError(f"the zip has no {name}; check the name")
    if _is_instance(package, name):
        return [read_document(package, name)]
    if not (pages := _read_pages(package, [name])):
        raise FilingError(
            "not an XBRL instance or an inline XBRL page; "
            "name the filing's -xbrl.zip, its folder, or its main .htm or .xml"
        )
    own = _namespaces(package, name)
    beside = [
        other
        for other in package.names()
        if other != name
        and other.lower().endswith(_PAGES)
        and posixpath.dirname(other) == posixpath.dirname(name)
        and _could_join(_namespaces(package, other), own)
    ]
    for documents in _inline_sets(pages + _read_pages(package, beside)):
        if any(document.name == name for document in documents):
            return documents
    raise FilingError(f"{name} refers to no schema; put the filing's other documents beside it")


def _read_pages(package: Package, names: list[str]) -> list[Document]:
    """The pages that are inline XBRL. Untagged exhibits need not even be well formed."""
    tagged = [n for n in names if b"/inlineXBRL" in package.read(n).replace(b"\0", b"")]
    return [page for name in tagged if (page := read_document(package, name)).is_inline]


def _inline_sets(pages: list[Document]) -> list[list[Document]]:
    """Pages of one set share a schema and their contexts; rival drafts define contexts twice."""
    if len(pages) == 1:
        return [pages] if pages[0].schemas else []
    sets: list[list[Document]] = []
    for head in pages:
        if not head.schemas or any(head in documents for documents in sets):
            continue
        documents, contexts = [head], head.values("//xbrli:context/@id")
        for page in pages:
            defined = page.values("//xbrli:context/@id")
            if page is head or defined & contexts:
                continue
            shares_contexts = page.values("//@contextRef") <= contexts | defined
            if page.schemas == head.schemas or (not page.schemas and shares_contexts):
                documents.append(page)
                contexts |= defined
        sets.append(documents)
    return sets


def _has_own_schema(documents: list[Document]) -> bool:
    return not all(map(markup.is_url, documents[0].schemas))


def _is_instance(package: Package, name: str) -> bool:
    root = markup.root_of(package.head(name))
    return root is not None and root.tag == f"{{{markup.XBRLI}}}xbrl"


def _namespaces(package: Package, name: str) -> set[str]:
    root = markup.root_of(package.head(name))
    return set() if root is None else set(root.nsmap.values())


def _could_join(namespaces: set[str], own: set[str]) -> bool:
    """Whether a page is inline XBRL, and of no other filer."""
    is_inline = not namespaces.isdisjoint(INLINE)
    return is_inline and all(map(_STANDARD_NAMESPACE.match, namespaces - own))
