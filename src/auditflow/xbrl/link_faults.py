"""What is broken in a filer's own schemas and linkbases. Arelle drops it without a word."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from auditflow.xbrl import markup

_LINK = f"{{{markup.LINK}}}"
_TYPE, _ROLE, _ARCROLE, _LABEL, _HREF, _FROM, _TO = (
    f"{{{markup.XLINK}}}{name}"
    for name in ("type", "role", "arcrole", "label", "href", "from", "to")
)
_XBRLDT = "{http://xbrl.org/2005/xbrldt}"
_2003, _DIMENSIONS = "http://www.xbrl.org/2003/arcrole", "http://xbrl.org/int/dim/arcrole"
_KINDS = {
    f"{_2003}/parent-child": "presentation",
    f"{_2003}/summation-item": "calculation",
    "https://xbrl.org/2023/arcrole/summation-item": "calculation",
    f"{_2003}/general-special": "definition",
    f"{_2003}/essence-alias": "definition",
    f"{_2003}/similar-tuples": "definition",
    f"{_2003}/requires-element": "definition",
    f"{_DIMENSIONS}/all": "definition",
    f"{_DIMENSIONS}/notAll": "definition",
    f"{_DIMENSIONS}/hypercube-dimension": "definition",
    f"{_DIMENSIONS}/dimension-domain": "definition",
    f"{_DIMENSIONS}/domain-member": "definition",
    f"{_DIMENSIONS}/dimension-default": "definition",
}
_LINKS = {f"{_LINK}{kind}Link": kind for kind in _KINDS.values()}
_DEFAULT_ROLE = "http://www.xbrl.org/2003/role/link"
_NOTES = (f"{_LINK}documentation", f"{{{markup.XLINK}}}title")
_BOOLEAN = re.compile("true|false|1|0")
# An arc's attributes that change its meaning. The reader of arcs checks those without a pattern.
_ATTRIBUTES = {
    "order": None,
    "weight": None,
    "preferredLabel": None,
    "use": re.compile("optional|prohibited"),
    "priority": re.compile(r"\s*[+-]?\d+\s*"),
    f"{_XBRLDT}closed": _BOOLEAN,
    f"{_XBRLDT}usable": _BOOLEAN,
    f"{_XBRLDT}contextElement": None,
    f"{_XBRLDT}targetRole": None,
}
_DECLARATIONS = {"periodType": ("instant", "duration"), "balance": ("debit", "credit")}

_Fault = tuple[Any, str]  # an element, and what is wrong with it


class LinkFaults:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._roles_checked = {_DEFAULT_ROLE}
        self.unread: list[str] = []
        self.warnings: list[str] = []

    def check(self, file: str, root: Any) -> None:
        faults = list(_declarations(root))
        # Found by what they hold, so that one whose own name is wrong is found too.
        for link in markup.select(root, "descendant-or-self::*[*][*/@xlink:from or link:loc]"):
            if (kind := _LINKS.get(link.tag)) and link.getparent().tag == f"{_LINK}linkbase":
                faults += self._link(link, kind)
            elif _KINDS.keys() & markup.select(link, "*/@xlink:arcrole"):
                why = "has arcs outside a linkbase's presentation, calculation or definition link"
                faults.append((link, why))
            elif why_not := _other_link(link):
                self.warnings.append(f"{file}:{link.sourceline} {why_not}.")
        self.unread += [f"{file}:{element.sourceline} {why}" for element, why in faults]

    def _link(self, link: Any, kind: str) -> Iterator[_Fault]:
        if link.get(_TYPE) != "extended":
            yield link, f'has a {kind} link without xlink:type="extended"'
        if not (role := link.get(_ROLE)):
            yield link, f"has a {kind} link without a role"
        else:
            yield from self._role(link, role)
        locators = list(link.iterchildren(f"{_LINK}loc"))
        labels = {locator.get(_LABEL) for locator in locators} - {None}
        for locator in locators:
            if not locator.get(_HREF) or locator.get(_TYPE) != "locator":
                yield locator, 'has a locator without its xlink:href or xlink:type="locator"'
        arc_tag = f"{_LINK}{kind}Arc"
        for child in link.iterchildren("{*}*"):
            if (tag := child.tag) == arc_tag:
                if why := self._arc(child, kind, labels):
                    yield child, f"has a {kind} arc {why}"
                elif target_role := child.get(f"{_XBRLDT}targetRole"):
                    yield from self._role(child, target_role)
            elif tag != f"{_LINK}loc" and tag not in _NOTES:
                yield child, f"has {tag.rpartition('}')[2]}, which is no part of a {kind} link"

    def _arc(self, arc: Any, kind: str, labels: set[str]) -> str | None:
        values = dict(arc.items())
        if values.get(_TYPE) != "arc":
            return 'without xlink:type="arc"'
        if not (arcrole := values.get(_ARCROLE)):
            return "without an arcrole"
        if arcrole not in _KINDS:
            # Definition links are where a taxonomy states relations of its own, which sum nothing.
            if kind != "definition" or not self._model.arcroleTypes.get(arcrole):
                return f"with the unknown arcrole {arcrole}"
        elif _KINDS[arcrole] != kind:
            return f"with the arcrole {arcrole}, which belongs in a {_KINDS[arcrole]} link"
        for end, key in (("from", _FROM), ("to", _TO)):
            if values.get(key) not in labels:
                return f"{end} {values.get(key) or 'an empty label'}, which labels no locator"
        if kind == "calculation" and "weight" not in values:
            return "without a weight"
        for key, value in values.items():
            if key in _ATTRIBUTES:
                if (pattern := _ATTRIBUTES[key]) and not pattern.fullmatch(value):
                    return f"whose {key.rpartition('}')[2]} is {value!r:.40}"
            elif key[0] != "{" or key.startswith(_XBRLDT):
                return f"with the unknown attribute {key.rpartition('}')[2]}"
        return None

    def _role(self, user: Any, role: str) -> Iterator[_Fault]:
        """A role needs a definition, since only that says whether it is a statement."""
        if role in self._roles_checked:
            return
        self._roles_checked.add(role)
        types = self._model.roleTypes.get(role, ())
        definitions = {(each.definition or "").strip() for each in types}
        if not types:
            yield user, f"uses the role {role}, which no roleType declares"
        elif len(definitions) > 1:
            yield user, f"uses the role {role}, which has {len(definitions)} different definitions"
        elif definitions == {""} and not markup.is_url(types[0].modelDocument.uri):
            yield user, f"uses the role {role}, whose roleType has no definition"


def _other_link(link: Any) -> str | None:
    """A broken label or reference link is only a warning: no rule depends on it."""
    if link.tag not in (f"{_LINK}labelLink", f"{_LINK}referenceLink"):
        return f"has a {link.tag.rpartition('}')[2]}, a kind of link that no rule reads"
    ends = {*markup.select(link, "*/@xlink:from"), *markup.select(link, "*/@xlink:to")}
    if lost := ends.difference(markup.select(link, "*/@xlink:label")):
        return f"has an arc to {min(lost)}, which labels nothing, so a label may be missing"
    return None


def _declarations(root: Any) -> Iterator[_Fault]:
    elements = markup.select(root, "/xs:schema/xs:element")
    for key in ("id", "name"):
        counts = Counter(element.get(key) for element in elements)
        for element in elements:
            if (value := element.get(key)) and counts.pop(value, 0) > 1:
                yield element, f"declares one of several concepts with the {key} {value}"
    for element in elements:
        for key, allowed in _DECLARATIONS.items():
            if (value := element.get(f"{{{markup.XBRLI}}}{key}")) not in (None, *allowed):
                yield element, f"gives {element.get('name')} the {key} {value!r:.40}"
