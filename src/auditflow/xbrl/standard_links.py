"""A standard document's extended links, so that validation loads only those that can matter."""

from collections.abc import Set
from typing import NamedTuple

from lxml import etree

from auditflow.xbrl import markup

_DEFAULT_ROLE = "http://www.xbrl.org/2003/role/link"
_DIMENSIONAL = "http://xbrl.org/int/dim/arcrole/"


class StandardLink(NamedTuple):
    data: bytes
    role: str
    ids: frozenset[str]  # of the concepts that it locates, and of its resources
    roles: frozenset[str]  # in which its networks go on: its own, and its arcs' target roles
    # Whether it applies to a concept whatever roles the filer uses, as a label or hypercube does.
    is_binding: bool

    def bears_on(self, mentions: Set[str]) -> bool:
        return self.role in mentions or (self.is_binding and not self.ids.isdisjoint(mentions))


def standard_links(data: bytes) -> list[StandardLink]:
    return list(map(_link, markup.select(markup.parse(data), markup.EXTENDED_LINKS)))


def _link(link: markup.Element) -> StandardLink:
    role = link.get(f"{{{markup.XLINK}}}role", "")
    located = (href.rpartition("#")[2] for href in markup.select(link, "*/@xlink:href"))
    arcroles = set(markup.select(link, "*/@xlink:arcrole")) - {f"{_DIMENSIONAL}domain-member"}
    is_dimensional = any(arcrole.startswith(_DIMENSIONAL) for arcrole in arcroles)
    is_reference = link.tag == f"{{{markup.LINK}}}referenceLink"
    return StandardLink(
        etree.tostring(link, with_tail=False),
        role,
        frozenset((*(() if is_reference else located), *markup.select(link, "*/@id"))),
        frozenset((role, *markup.select(link, "*/@*[local-name() = 'targetRole']")))
        - {_DEFAULT_ROLE},
        is_dimensional or role == _DEFAULT_ROLE or link.tag == f"{{{markup.LINK}}}labelLink",
    )
