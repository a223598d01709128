"""Giving a concept the label that an edit makes the filing show."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.sax.saxutils import escape

from auditflow.editing.documents import Documents
from auditflow.editing.links import Link, Links, like, with_xlink, xlink
from auditflow.xbrl.markup import Element

_ARCROLE = "concept-label"
# The schemas of XBRL's registry that declare the roles which XBRL itself does not.
_REGISTERED = {
    "negated": "http://www.xbrl.org/lrr/role/negated-2009-12-16.xsd",
    "net": "http://www.xbrl.org/lrr/role/net-2009-12-16.xsd",
}


class Label(NamedTuple):
    link: Link
    arc: Element
    element: Element

    @property
    def role(self) -> str:
        return xlink(self.element, "role").rpartition("/")[2] or "label"


def role_uri(role: str) -> str:
    return f"http://www.xbrl.org/{2009 if _schema(role) else 2003}/role/{role}"


def _schema(role: str) -> str | None:
    return next((url for start, url in _REGISTERED.items() if role.startswith(start)), None)


class Labels:
    def __init__(self, documents: Documents, links: Links) -> None:
        self._env, self._links = documents.env, links
        self._added: set[tuple[str, str]] = set()

    def of(self, concept: str) -> Iterator[Label]:
        for link in self._links.of("label"):
            for arc in link.arcs(_ARCROLE):
                if link.concepts[xlink(arc, "from")] == {concept}:
                    named = (
                        r for r in link.parts("resource") if xlink(r, "label") == xlink(arc, "to")
                    )
                    yield from (Label(link, arc, element) for element in named)

    def ensure(self, concept: str, role: str = "label", shown: str | None = None) -> None:
        """A missing label gets the text of the one whose role is `shown`."""
        texts = self._env.filing.dts.labels.get(concept, {})
        links = [link for link in self._links.of("label") if link.arcs(_ARCROLE)]
        if role in texts or (concept, role) in self._added or not links:
            return
        self._added.add((concept, role))
        if model := next(
            (each for each in self.of(concept) if each.role == (shown or "label")), None
        ):
            link, document = model.link, model.link.document
            # Under the same xlink:label, so that the same arc leads to it.
            text = _label(link, model.element, document.content(model.element), role=role_uri(role))
            document.add_after(model.element, text)
        else:
            link = links[0]
            self._add(link, concept, role, texts.get(shown or "label") or self._env.label(concept))
        schema = _schema(role)
        self._links.refer(link, "role", role_uri(role), (schema, role) if schema else None)

    def _add(self, link: Link, concept: str, role: str, text: str) -> None:
        document, arc, last = (
            link.document,
            link.arcs(_ARCROLE)[-1],
            link.element.findall("{*}*")[-1],
        )
        source, locator = link.new_locator(concept)
        target = link.new_label(f"{source}_{role}")
        label = _label(
            link, link.parts("resource")[-1], escape(text), role=role_uri(role), label=target
        )
        joined = with_xlink(like(document, arc), arc, **{"from": source, "to": target})
        for each in (locator, label, str(joined)):
            document.add_after(last, each)


def _label(link: Link, model: Element, content: str, **values: str) -> str:
    tag = with_xlink(like(link.document, model), model, **values)._replace(close=">")
    return f"{tag}{content}</{tag.name}>"
