"""Choosing and parsing the documents that hold a filing's facts."""

import posixpath
import re
from typing import NamedTuple

from auditflow.errors import FilingError
from auditflow.xbrl import markup
from auditflow.xbrl.additions import Cut, find_cuts, without
from auditflow.xbrl.containers import open_member, why_not_xbrl
from auditflow.xbrl.full_submission import FullSubmission
from auditflow.xbrl.package import Package
from auditflow.xbrl.survey import PAGES, XML, DocumentSet, Survey, survey

_MAX_NESTING = 3
# A browser saves a page as it parsed it: as HTML, with every name in lower case.
_REWRITTEN = re.compile(rb"<[\w.-]+:(nonfraction|nonnumeric)\s")


class ParsedDocument(NamedTuple):
    name: str
    data: bytes  # without what EDGAR added
    root: markup.Element
    with_scripts: bytes | None = None  # where the filer's own were left out of `data` too
    is_trimmed: bool = False  # whether it had anything that sec.gov adds


class MainDocuments(NamedTuple):
    package: Package  # the one that holds the documents, which may lie in the one that was named
    documents: list[ParsedDocument]  # one instance, or an inline set with its head first
    left_out: list[str]  # other tagged documents of the package, and containers in it
    damaged: list[str]  # files that may have been tagged
    is_alone: bool  # whether all of the package's files are this filing's


def cuts_of(name: str, data: bytes) -> list[Cut]:
    return find_cuts(data, is_page=name.lower().endswith(PAGES))


def read_document(package: Package, name: str) -> ParsedDocument:
    data = package.read(name)
    if _REWRITTEN.search(data[:1_000_000]) and b"contextRef" not in data:
        raise FilingError(
            f"{name} was rewritten by a browser when it was saved, which breaks its tags; "
            'download it with "Save link as", or use the filing\'s -xbrl.zip from EDGAR'
        )
    cuts = cuts_of(name, data)
    added = find_cuts(data, name.lower().endswith(PAGES), all_scripts=False) if cuts else cuts
    with_scripts = None if added == cuts else without(data, added)
    data = without(data, cuts)
    try:
        return ParsedDocument(name, data, markup.parse(data), with_scripts, bool(added))
    except markup.MarkupError as error:
        remedy = "correct that, or get a fresh copy from EDGAR or its author"
        if re.search(r"Entity '\w+' not defined|Invalid bytes", str(error)):
            remedy = "write such characters by their numbers, as &#160; for &nbsp;"
        raise FilingError(f"{name} {error}; {remedy}") from None


def find_main_documents(package: Package, depth: int = 0) -> MainDocuments:
    found = survey(package, _names(package))
    if inner := _only_container(package, found):
        if depth == _MAX_NESTING:
            raise FilingError(f"{inner} lies in too many zips; unpack them and name the filing")
        entry = find_main_documents(open_member(package, inner), depth + 1)
        # A schema beside the container belongs to another filing, whose page is lost.
        schemas = [name for name in package.names() if name.lower().endswith(".xsd")]
        beside = [] if package.entry else found.damaged + schemas
        return entry._replace(left_out=entry.left_out + beside)
    chosen = _named(package, package.entry, found) if package.entry else _only(package, found)
    documents = [read_document(package, name) for name in chosen.names]
    _check_namespace(documents[0], chosen.is_inline)
    others = found.tagged
    # EDGAR packs a full submission's own files into it once more.
    is_own_copy = isinstance(package, FullSubmission)
    others += [n for n in found.containers if not (is_own_copy and n.endswith("-xbrl.zip"))]
    left_out = [name for name in dict.fromkeys(others) if name not in chosen.names]
    return MainDocuments(package, documents, left_out, found.damaged, is_alone=not package.entry)


def _names(package: Package) -> list[str]:
    """All of them; or the named one first, and then the pages that may belong with it."""
    if not (name := package.entry):
        return package.names()
    if package.size(name) is None:
        raise FilingError(f"the package has no {name}; check the name")
    if name.lower().endswith(XML):
        return [name]
    folder = posixpath.dirname(name)
    pages = (other for other in package.names() if other.lower().endswith(PAGES))
    return [name, *(page for page in pages if page != name and posixpath.dirname(page) == folder)]


def _only_container(package: Package, found: Survey) -> str | None:
    """The container to look into, when it was named or is all that the package has."""
    if package.entry:
        return package.entry if package.entry in found.containers else None
    if found.candidates or found.strays or not found.containers:
        return None
    if len(found.containers) > 1:
        raise _several(found.containers, "packages")
    return found.containers[0]


def _named(package: Package, name: str, found: Survey) -> DocumentSet:
    if chosen := next((each for each in found.candidates if name in each.names), None):
        return chosen
    if name in found.strays:
        raise _without_schema(package, name)
    raise FilingError(why_not_xbrl(package.head(name)))


def _only(package: Package, found: Survey) -> DocumentSet:
    # An instance with the schema of an inline set is most likely its facts, extracted.
    inline = {each.schemas for each in found.filings if each.is_inline}
    filings = [each for each in found.filings if each.is_inline or each.schemas not in inline]
    if len(filings) > 1:
        raise _several([each.names[0] for each in filings], "filings")
    if filings:
        return filings[0]
    if found.strays:
        raise _without_schema(package, found.strays[0])
    for name in found.damaged:
        read_document(package, name)  # says what is wrong with it
    if isinstance(package, FullSubmission):
        raise FilingError("the full submission has no XBRL; choose a filing that is tagged")
    raise FilingError(
        "holds no XBRL instance and no inline XBRL page with a schema reference; "
        "use the filing's -xbrl.zip from EDGAR"
    )


def _several(names: list[str], kind: str) -> FilingError:
    return FilingError(
        f"holds {len(names)} {kind} ({', '.join(names[:5])}); "
        "name one, as FOLDER/NAME or ZIP/NAME, or give a folder to `auditflow screen`"
    )


def _without_schema(package: Package, name: str) -> FilingError:
    read_document(package, name)  # a page that is damaged says so first
    return FilingError(f"{name} refers to no schema; put the filing's other documents beside it")


def _check_namespace(document: ParsedDocument, is_inline: bool) -> None:
    if is_inline:
        is_right = next(document.root.iter(*(f"{{{n}}}*" for n in markup.INLINE)), None) is not None
    else:
        is_right = document.root.tag == f"{{{markup.XBRLI}}}xbrl"
    if not is_right:
        right = markup.INLINE[0] if is_inline else markup.XBRLI
        raise FilingError(
            f"{document.name} is not tagged in XBRL's namespace, {right}; correct its xmlns"
        )
