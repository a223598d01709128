"""Extensible enumerations: facts whose values are concepts, written as `NAMESPACE#Name`."""

from auditflow.environment.environment import Environment
from auditflow.xbrl.values import Fact

_TYPES = frozenset({"enumerationItemType", "enumerationSetItemType", "extensibleListItemType"})


def is_enumeration(env: Environment, name: str) -> bool:
    concept = env.concept(name)
    return concept is not None and not _TYPES.isdisjoint(concept.types)


def enumerated(env: Environment, fact: Fact) -> list[str]:
    """The concepts that a fact names. One of an unknown namespace stays as it is written."""
    if not (fact.text and is_enumeration(env, fact.concept)):
        return []
    prefixes = env.filing.dts.prefixes
    parts = ((uri, *uri.rpartition("#")[::2]) for uri in fact.text.split())
    return [f"{prefixes[ns]}:{name}" if ns in prefixes else uri for uri, ns, name in parts]
