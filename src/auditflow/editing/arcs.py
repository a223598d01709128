"""Writing the edits of relationships into the filer's linkbases."""

from decimal import Decimal, InvalidOperation

from auditflow.editing.documents import Documents
from auditflow.editing.labels import Labels, role_uri
from auditflow.editing.links import LINK, Link, Links, like, with_xlink, xlink
from auditflow.editing.start_tags import StartTag
from auditflow.errors import EditError
from auditflow.results.edits import ArcEdit, ArcState
from auditflow.xbrl.amounts import plain
from auditflow.xbrl.markup import Element
from auditflow.xbrl.values import CALCULATION, PRESENTATION

_KINDS = {CALCULATION: "calculation", PRESENTATION: "presentation"}


class ArcWriter:
    def __init__(self, documents: Documents, links: Links, labels: Labels) -> None:
        self._documents, self._links, self._labels = documents, links, labels
        self._allowed: set[tuple[str, str]] = set()

    def write(self, edit: ArcEdit) -> None:
        old, new = edit.before, edit.after
        stays = old and new and (old.arcrole, old.role) == (new.arcrole, new.role)
        for link, arc in self._filed(old) if old else ():
            if old and new and stays:
                self._change(link, arc, old, new)
            else:
                link.document.remove(arc)
        if new and not stays:
            self._add(new)
        if new and new.arcrole == PRESENTATION:
            self._labels.ensure(new.target)
            shown = old.preferred_label if old else None
            self._labels.ensure(new.target, new.preferred_label or "label", shown)

    def _filed(self, state: ArcState) -> list[tuple[Link, Element]]:
        """Every arc that states the relationship: a filing may say it twice."""
        found = []
        for link in self._links.of(_kind(state)):
            for arc in link.arcs(state.arcrole) if link.role == state.role else ():
                sources, targets = (link.concepts[xlink(arc, end)] for end in ("from", "to"))
                if state.source in sources and state.target in targets:
                    if _number(arc, "order") == Decimal(state.order):
                        found.append((link, arc))
                    if len(sources) > 1 or len(targets) > 1:
                        place = f"{link.document.name}, line {arc.sourceline}"
                        raise EditError(f"the arc at {place} joins other concepts too")
        if not found:
            raise EditError(
                f"the relationship {state.source} > {state.target} is a standard taxonomy's, "
                "not the filer's; prohibit it by hand"
            )
        return found

    def _change(self, link: Link, arc: Element, old: ArcState, new: ArcState) -> None:
        ends = {"from": (old.source, new.source), "to": (old.target, new.target)}
        labels = {end: link.label_for(now, arc) for end, (was, now) in ends.items() if was != now}
        tag = _with_numbers(with_xlink(link.document.start_tag(arc), arc, **labels), arc, new)
        if old.preferred_label != new.preferred_label:
            tag = _with_label(tag, link, new)
        link.document.set_start_tag(arc, tag)

    def _add(self, state: ArcState) -> None:
        """Modelled on the arc that it follows, or else on the most similar one."""
        links = self._links.of(_kind(state))
        models = [(link, arc) for link in links for arc in link.arcs(state.arcrole)]
        if not models:
            raise EditError(
                f"the filing has no {state.arcrole} relationships; add this one by hand"
            )

        def likeness(model: tuple[Link, Element]) -> tuple[bool, bool, bool]:
            link, arc = model
            is_sibling = state.source in link.concepts[xlink(arc, "from")]
            precedes = _number(arc, "order") <= Decimal(state.order)
            return link.role == state.role, is_sibling, precedes

        link, model = max(reversed(models), key=likeness)
        document = link.document
        tag = like(document, model, "preferredLabel", "targetRole", "usable")
        tag = _with_label(_with_numbers(tag, model, state), link, state)
        ends = {"from": state.source, "to": state.target}
        if link.role == state.role:
            labels = {end: link.label_for(concept, model) for end, concept in ends.items()}
            document.add_after(model, str(with_xlink(tag, model, **labels)))
            return
        # A link of its own, whose locators are no part of the model's.
        fresh = Link(self._documents, document, link.element)
        locators = {end: fresh.new_locator(concept) for end, concept in ends.items()}
        arc = with_xlink(tag, model, **{end: label for end, (label, _) in locators.items()})
        parts = (*(text for _, text in locators.values()), str(arc))
        start = with_xlink(like(document, link.element), link.element, role=state.role)
        content = "".join(document.indent(model) + part for part in parts)
        end = f"{document.indent(link.element)}</{start.name}>"
        document.add_after(link.element, f"{start._replace(close='>')}{content}{end}")
        self._links.refer(link, "role", state.role)
        self._allow(state.role, f"{_kind(state)}Link")

    def _allow(self, role: str, link: str) -> None:
        """A role lists the kinds of link that may use it."""
        for document, declared in self._documents.in_taxonomy(f"{LINK}roleType"):
            uses = declared.findall(f"{LINK}usedOn")
            allowed = [(use.text or "").strip().rpartition(":") for use in uses]
            if declared.get("roleURI") != role or link in [name for *_, name in allowed]:
                continue
            if uses and (role, link) not in self._allowed:
                self._allowed.add((role, link))
                document.add_after(
                    uses[-1], document.markup(uses[-1]).replace(allowed[-1][2], link)
                )


def _kind(state: ArcState) -> str:
    return _KINDS.get(state.arcrole, "definition")


def _number(arc: Element, name: str) -> Decimal:
    try:
        number = Decimal(arc.get(name, "1"))
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite():
        raise EditError(
            f"the arc on line {arc.sourceline} has an unusable {name}; correct it first"
        )
    return number


def _with_numbers(tag: StartTag, model: Element, state: ArcState) -> StartTag:
    """Its order and weight, to as many places as the model has: 1.0 becomes -1.0."""
    for name, number in (("order", Decimal(state.order)), ("weight", state.weight)):
        if number is not None and number != _number(model, name):
            whole, _, fraction = plain(number).partition(".")
            fraction = fraction.ljust(len(model.get(name, "").strip().partition(".")[2]), "0")
            tag = tag.with_attribute(name, f"{whole}.{fraction}" if fraction else whole)
    return tag


def _with_label(tag: StartTag, link: Link, state: ArcState) -> StartTag:
    if not state.preferred_label:
        return tag.without("preferredLabel")
    models = [arc for arc in link.parts("arc") if arc.get("preferredLabel")][:1]
    orders = [link.document.start_tag(arc).names for arc in models]
    return tag.with_attribute("preferredLabel", role_uri(state.preferred_label), orders)
