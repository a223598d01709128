"""Schema validation of links, in which thousands of locators, arcs and labels have a few shapes.

Arelle validates the first element of each shape, and we note which type it gives each value. For
the others it checks only those values. Whatever fails goes through all of Arelle, which reports it.
"""

from collections.abc import Sequence, Sized
from types import SimpleNamespace
from typing import Any, NamedTuple

from arelle import ValidateXbrlDTS, XmlValidate
from arelle.XmlValidateParticles import modelGroupCompositorTitle, validateElementSequence

from auditflow.xbrl import markup
from auditflow.xbrl.memoized import NAMING_TYPES
from auditflow.xbrl.sandbox import replaced

_LINK = f"{{{markup.LINK}}}"
# Each takes any number of its children in any order, so leaving a sound one out changes nothing.
_LINKS = {f"{_LINK}{kind}Link" for kind in ("presentation", "calculation", "definition", "label")}
_NIL = "{http://www.w3.org/2001/XMLSchema-instance}nil"


class _ValueCheck(NamedTuple):
    attribute: str | None  # None for the element's text
    type: str
    facets: Any
    passed: set[str]


def validating_links_by_shape(messages: Sized) -> list[tuple[object, str, object]]:
    """Stand-ins for `sandbox.replaced`, good for one model. `messages` are Arelle's so far."""

    def validate_once(model: Any, element: Any) -> None:
        # Arelle goes over a schema's embedded linkbase twice, for what an error made it pass by.
        if len(messages) or not (element.tag == f"{_LINK}linkbase" and hasattr(element, "xValid")):
            XmlValidate.validate(model, element)

    once = SimpleNamespace(**vars(XmlValidate) | {"validate": validate_once})
    return [
        (ValidateXbrlDTS, "XmlValidate", once),
        (XmlValidate, "validateElementSequence", _ChildrenValidator(messages)),
        # Arelle imports the two together, and only while it lacks the first.
        (XmlValidate, "modelGroupCompositorTitle", modelGroupCompositorTitle),
    ]


class _ChildrenValidator:
    def __init__(self, messages: Sized) -> None:
        self._messages = messages
        self._shapes: dict[tuple[str, ...], list[_ValueCheck]] = {}

    def __call__(self, model: Any, kind: Any, children: Sequence[Any], *options: Any) -> Any:
        def validate(some: Sequence[Any]) -> Any:
            return validateElementSequence(model, kind, list(some), *options)

        if children and (link := children[0].getparent().tag) in _LINKS:
            doubtful = [child for child in children if not self._is_sound(link, child, validate)]
            if not _is_error(result := validate(doubtful)):
                return result
        return validate(children)

    def _is_sound(self, link: str, element: Any, validate: Any) -> bool:
        values = dict(element.items())
        if len(element) or _NIL in values or not element.tag.startswith(_LINK):
            return False
        if (checks := self._shapes.get(shape := (link, element.tag, *values))) is None:
            if checks := self._checks_of(element, validate):
                self._shapes[shape] = checks
            return False
        for attribute, kind, facets, passed in checks:
            if (value := values[attribute] if attribute else element.text or "") not in passed:
                if not XmlValidate.validateValueString(kind, value, facets=facets).isXValid:
                    return False
                passed.add(value)
        return True

    def _checks_of(self, element: Any, validate: Any) -> list[_ValueCheck]:
        """Those that Arelle makes on it. Empty if it fails, or if they cannot be made alone."""
        checks: list[_ValueCheck] = []
        check_value: Any = XmlValidate.validateValue

        def noting(*arguments: Any, **options: Any) -> None:
            _, _, attribute, kind, _, *rest = arguments
            if kind and (attribute is None or attribute in element.attrib):
                facets = rest[2] if rest[2:] else options.get("facets")
                checks.append(_ValueCheck(attribute, kind, facets, set()))
            check_value(*arguments, **options)

        before = len(self._messages)
        with replaced((XmlValidate, "validateValue", noting)):
            has_failed = _is_error(validate([element])) or len(self._messages) > before
        return [] if has_failed or any(check.type in NAMING_TYPES for check in checks) else checks


def _is_error(result: Any) -> bool:
    return bool(result and result[2])
