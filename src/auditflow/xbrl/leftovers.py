"""The linkbases that lie in a package and that discovery never reached."""

import posixpath
import re
from collections.abc import Collection, Iterator, Set

from auditflow.xbrl.entry import MainDocuments
from auditflow.xbrl.package import HEAD, Package
from auditflow.xbrl.survey import XML

_LINKBASE = re.compile(rb"<([\w.-]+:)?linkbase[\s>]")
_LINKBASE_NAME = re.compile(r"_(cal|def|lab|pre)\.xml$", re.I)
_READ_LINKS = re.compile(rb"(presentation|calculation|definition|label)Link\b")


def unreached_linkbases(
    entry: MainDocuments, reached: Collection[str], references: Set[str]
) -> list[str]:
    """`references` are the reference linkbases, which discovery skips on purpose."""
    package = entry.package
    others = [name for name in package.names() if name not in reached]
    schemas = [posixpath.basename(name) for name in reached if name.lower().endswith(".xsd")]
    found = []
    for name in others:
        if not name.lower().endswith(XML) or name in entry.left_out:
            continue
        # Among other filings' files, which may be thousands, the first lines must do.
        head = _text(package, name, HEAD if entry.is_alone else HEAD // 8)
        if not (_LINKBASE.search(head) or _LINKBASE_NAME.search(name)):
            continue
        if name in references and not _READ_LINKS.search(_text(package, name)):
            continue
        if entry.is_alone or any(_belongs_to(schema, name, head) for schema in schemas):
            found.append(name)
    if found and not entry.is_alone:
        claimed = set(_claimed(package, others, found))
        return [name for name in found if name not in claimed]
    return found


def _belongs_to(schema: str, name: str, head: bytes) -> bool:
    stem = re.escape(posixpath.splitext(schema)[0])
    is_named_after = re.match(rf"{stem}[_.-]", posixpath.basename(name), re.I)
    return bool(is_named_after or _links_to(head, schema))


def _claimed(package: Package, others: list[str], linkbases: list[str]) -> Iterator[str]:
    """The linkbases that belong to another filing in the same folder."""
    for schema in others:
        if schema.lower().endswith(".xsd"):
            text, folder = _text(package, schema), posixpath.dirname(schema)
            below = (name for name in linkbases if name.startswith(folder))
            yield from (name for name in below if _links_to(text, posixpath.basename(name)))


def _links_to(text: bytes, file: str) -> bool:
    name = re.escape(file.encode("utf-8", "replace"))
    return bool(re.search(rb"""["'/]%s["'#]""" % name, text))


def _text(package: Package, name: str, limit: int | None = None) -> bytes:
    """Empty if the file cannot be read. UTF-16 is reduced to its ASCII."""
    try:
        return (package.head(name, limit) if limit else package.peek(name)).replace(b"\0", b"")
    except OSError:
        return b""
