"""Which of a package's files make up which filings. Uses patterns, not a parser, because `screen`
calls it in the parent process, which has no time or memory limit."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from auditflow.xbrl import markup
from auditflow.xbrl.additions import find_cuts, without
from auditflow.xbrl.containers import SIGNATURE, is_container
from auditflow.xbrl.package import HEAD, Package

PAGES = (".htm", ".html", ".xhtml")
XML = (".xml", ".xbrl")
_VALUE = rb"""\s*=\s*["']([^"'<]*)"""
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.S)
# In lower case too, as a browser saves them: such a page is refused with that cause.
_TAG = re.compile(rb"<[\w.:-]+\s[^<>]{0,2000}?\bcontext[Rr]ef\s*=")
_INLINE_PREFIX = re.compile(rb"""xmlns:([\w.-]+)\s*=\s*["'][^"'<]{0,99}/inlineXBRL["']""")
_SCHEMA = re.compile(rb"schema[Rr]ef\s[^<>]{0,2000}?href" + _VALUE)
_CONTEXT = re.compile(rb"context\s(?:[^<>]{0,2000}?\s)?id" + _VALUE)
_CONTEXT_REF = re.compile(rb"contextRef" + _VALUE)
_NAMESPACE = re.compile(rb"xmlns:[\w.-]+" + _VALUE)


class DocumentSet(NamedTuple):
    """The documents that hold one filing's facts."""

    names: list[str]  # one instance, or an inline set with its head first
    schemas: frozenset[str]
    is_inline: bool

    @property
    def has_own_schema(self) -> bool:
        """False for a fee exhibit, which is tagged against the SEC's schemas alone."""
        return _any_own(self.schemas)


@dataclass
class Survey:
    candidates: list[DocumentSet] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # tagged pages that fit no candidate
    damaged: list[str] = field(default_factory=list)  # files too damaged to classify
    containers: list[str] = field(default_factory=list)

    @property
    def tagged(self) -> list[str]:
        return [name for each in self.candidates for name in each.names] + self.strays

    @property
    def filings(self) -> list[DocumentSet]:
        return [each for each in self.candidates if each.has_own_schema] or self.candidates


def survey(package: Package, names: Sequence[str]) -> Survey:
    found = Survey()
    pages, instances = [], []
    for name in names:
        try:
            preview = FilePreview(package, name)
        except OSError:
            if name.lower().endswith((*PAGES, *XML, ".txt")) or is_container(name, b""):
                found.damaged.append(name)
            continue
        if is_container(name, preview.head[:SIGNATURE]):
            found.containers.append(name)
        elif not (name.lower().endswith(PAGES + XML) or name == package.entry):
            continue
        elif not preview.head or (name.lower().endswith(XML) and preview.root is None):
            found.damaged.append(name)
        elif preview.root == "xbrl":
            instances.append(preview)
        elif preview.root not in ("linkbase", "schema") and preview.is_tagged:
            pages.append(preview)
        preview.head = b""  # frees it: a folder may hold thousands of files
    sets, found.strays = _inline_sets(pages)
    found.candidates = [DocumentSet([p.name for p in each], each[0].schemas, True) for each in sets]
    extracted = {name for page in pages for name in _extracted_names(page.name)}
    found.candidates += [
        DocumentSet([instance.name], instance.schemas, False)
        for instance in instances
        if instance.name.lower() not in extracted
    ]
    return found


class FilePreview:
    """A quick look at a file, which reads no more of it than each question needs."""

    def __init__(self, package: Package, name: str) -> None:
        self._package, self.name = package, name
        is_document = name.lower().endswith(PAGES + XML) or name == package.entry
        self.head = package.head(name, HEAD if is_document else SIGNATURE)

    @cached_property
    def root(self) -> str | None:
        """The local name of its root element."""
        root = markup.root_of(without(self.head, find_cuts(self.head, is_page=False)))
        return None if root is None else str(root.tag).rpartition("}")[2].rpartition(":")[2]

    @cached_property
    def is_tagged(self) -> bool:
        return _has_tags(_plain(self.head)) or (len(self.head) == HEAD and _has_tags(self._text()))

    @cached_property
    def schemas(self) -> frozenset[str]:
        hrefs = _SCHEMA.findall(self._opening()) or _SCHEMA.findall(self._text())
        folder = posixpath.dirname(self.name)
        names = (href.decode("utf-8", "replace").strip() for href in hrefs)
        return frozenset(
            name if markup.is_url(name) else posixpath.normpath(posixpath.join(folder, name))
            for name in names
        )

    @cached_property
    def contexts(self) -> frozenset[bytes]:
        return frozenset(_CONTEXT.findall(self._text()))

    @cached_property
    def borrowed(self) -> frozenset[bytes]:
        """The contexts that it uses and another page must define."""
        return frozenset(_CONTEXT_REF.findall(self._text())) - self.contexts

    @cached_property
    def own_namespaces(self) -> frozenset[str]:
        declared = (uri.decode("utf-8", "replace") for uri in _NAMESPACE.findall(self._opening()))
        return frozenset(uri for uri in declared if not markup.is_standard(uri))

    def _opening(self) -> bytes:
        # Up to the last whole tag, so that no address is cut in two.
        return _plain(self._package.head(self.name)).rpartition(b">")[0]

    def _text(self) -> bytes:
        return _plain(self._package.peek(self.name))


def _plain(data: bytes) -> bytes:
    """Without comments. UTF-16 is reduced to its ASCII."""
    return _COMMENT.sub(b"", data.replace(b"\0", b""))


def _has_tags(text: bytes) -> bool:
    if any(b"<%s:" % prefix in text for prefix in set(_INLINE_PREFIX.findall(text))):
        return True
    return (b"contextRef" in text or b"contextref" in text) and bool(_TAG.search(text))


def _any_own(schemas: frozenset[str]) -> bool:
    return not all(map(markup.is_standard, schemas))


def _extracted_names(page: str) -> tuple[str, str]:
    """What EDGAR and Arelle call the instance that they extract from a page: the same facts."""
    stem, extension = posixpath.splitext(page.lower())
    return f"{stem}_{extension[1:]}.xml", f"{stem}{extension}.xml"


def _inline_sets(pages: list[FilePreview]) -> tuple[list[list[FilePreview]], list[str]]:
    """The sets, and the names of the pages that belong to none."""
    has_own = any(_any_own(page.schemas) for page in pages)
    by_schemas: dict[frozenset[str], list[FilePreview]] = {}
    further = []
    for page in pages:
        if not page.schemas or (has_own and not _any_own(page.schemas) and page.borrowed):
            further.append(page)
        else:
            by_schemas.setdefault(page.schemas, []).append(page)
    sets = [each for alike in by_schemas.values() for each in _drafts(alike)]
    main = [each for each in sets if _any_own(each[0].schemas)] or sets
    strays = []
    for page in further:
        # Beside the only filing, a page with no schema of its own can only be a part of it.
        owners = main if len(main) == 1 else _owners(page, main)
        for each in owners:
            each.append(page)
        if not owners:
            strays.append(page.name)
    return sets, strays


def _drafts(pages: list[FilePreview]) -> list[list[FilePreview]]:
    """Splits pages with one schema into sets. Two drafts define the same contexts; the pages of one
    set do not."""
    sets: list[list[FilePreview]] = []
    for head in pages:
        if any(head in each for each in sets):
            continue
        sets.append(joined := [head])
        for page in pages:
            if page is not head and (
                all(page.contexts.isdisjoint(other.contexts) for other in joined)
                or page.borrowed & head.contexts
                or head.borrowed & page.contexts
            ):
                joined.append(page)
    return sets


def _owners(page: FilePreview, sets: list[list[FilePreview]]) -> list[list[FilePreview]]:
    """The sets that a page fits best, by namespaces first: filing tools reuse context ids."""

    def fit(pages: list[FilePreview]) -> tuple[int, bool]:
        contexts = frozenset[bytes]().union(*(other.contexts for other in pages))
        shares = page.borrowed <= contexts and page.contexts.isdisjoint(contexts)
        return len(page.own_namespaces & pages[0].own_namespaces), shares

    fits = [fit(each) for each in sets]
    best = max(fits, default=(0, False))
    return [each for each, score in zip(sets, fits, strict=True) if score == best and any(best)]
