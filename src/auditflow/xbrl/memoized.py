"""Arelle's validator asks the same few questions of each element. These remember its answers."""

from collections.abc import Callable, Hashable
from typing import Any

from arelle import XmlValidate
from arelle.ModelDtsObject import ModelConcept
from arelle.ValidateUtr import ValidateUtr

NAMING_TYPES = ("QName", "enumerationQNames")  # whose values depend on the prefixes in scope


def memoized_lookups() -> list[tuple[object, str, object]]:
    """Stand-ins for `sandbox.replaced`, good for one model."""

    def of_type(concept: Any, types: Any) -> Hashable:
        names = tuple(types) if isinstance(types, set | frozenset | list) else types
        return concept.typeQname, concept.substitutionGroupQname, names

    def of_value(kind: str, value: str, *rest: Any, **options: Any) -> Hashable:
        if options or kind in NAMING_TYPES:
            return None
        is_nillable, is_nil, facets, _ = rest
        return kind, value, is_nillable, is_nil, id(facets)

    keys: list[tuple[object, str, Callable[..., Hashable]]] = [
        (ModelConcept, "instanceOfType", of_type),
        (ModelConcept, "dereference", lambda concept: concept),
        (ModelConcept, "substitutesForQname", lambda c, head: (c.substitutionGroupQname, head)),
        (ValidateUtr, "measuresMatch", lambda _, *arguments: arguments),
        (XmlValidate, "qnameClarkName", lambda name: name),
        (XmlValidate, "_validateValueStringOrRaise", of_value),
    ]
    return [(owner, name, _memoized(getattr(owner, name), key)) for owner, name, key in keys]


def _memoized(function: Callable[..., Any], key_of: Callable[..., Hashable]) -> Callable[..., Any]:
    known: dict[Hashable, tuple[Any, object]] = {}

    def call(*arguments: Any, **options: Any) -> Any:
        if found := known.get(key := key_of(*arguments, **options)):
            return found[0]
        answer = function(*arguments, **options)
        if key is not None and answer is not None:
            known[key] = answer, arguments  # which keeps alive what a key has the id of
        return answer

    return call
