"""Parsing XML that may stop anywhere."""

import re
from typing import Any, NamedTuple

from lxml import etree

from auditflow.xbrl.markup import NAMESPACES, Element

XSI = "http://www.w3.org/2001/XMLSchema-instance"
XBRLDT = "http://xbrl.org/2005/xbrldt"
PREFIXES = NAMESPACES | {"xsi": XSI, "xbrldt": XBRLDT}

# A slice may have several roots, or have lost the root that declared its prefixes.
_WRAPPER = "<slice {}>".format(" ".join(f'xmlns:{p}="{uri}"' for p, uri in PREFIXES.items()))
_DECLARATION = re.compile(r"\A\W*?<\?xml\s[^>]*>")


class Recovered(NamedTuple):
    """Only elements that reached their end tag: a number cut short would pass for a smaller one."""

    elements: list[tuple[str, Element]]  # each with its local name
    cut: bool

    def named(self, name: str) -> list[Element]:
        return [element for local, element in self.elements if local == name]


def recover(text: str) -> Recovered:
    parser: Any = etree.XMLPullParser(
        ("start", "end"), recover=True, resolve_entities=False, no_network=True, huge_tree=True
    )
    # The parser is never closed, which would have it make up the missing end tags.
    parser.feed((_WRAPPER + _DECLARATION.sub("", text)).encode(errors="replace"))
    events = list(parser.read_events())
    ended = [(local(element), element) for event, element in events if event == "end"]
    broken = any(error.level_name == "FATAL" for error in parser.feed_error_log)
    whole = ended and len(events) == 2 * len(ended) + 1 and text.endswith(">") and not broken
    return Recovered(ended, cut=bool(text) and not whole)


def local(element: Element) -> str:
    """An undeclared prefix stays in the tag."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]
