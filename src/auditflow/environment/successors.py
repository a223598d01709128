"""What FASB says to use in place of a deprecated or superseded concept."""

import re

from auditflow.environment.environment import Environment
from auditflow.errors import TaxonomyError
from auditflow.taxonomy.addresses import entry_point, plans_entry_point
from auditflow.xbrl.filing import Dts

# Each leads from the new concept to the old one. Those of the first kind that has any are the best.
_ARCROLES = (
    "dep-concept-deprecatedConcept",
    "alt-concept-supersededConceptForPeriodOfAndAfterAdoption",
    "dep-dimensionallyQualifiedConcept-deprecatedConcept",
    "dep-mutuallyExclusiveConcept-deprecatedConcept",
    "dep-partConcept-deprecatedAggregateConcept",
    "dep-aggregateConcept-deprecatedPartConcept",
    "essence-alias",
)
_NAME = re.compile(r"\b(?:[A-Z][a-z0-9]+){2}\w*")  # of two words or more, unlike those of prose


def replacements(env: Environment, concept: str) -> list[str]:
    """Lines first, then members, then axes. Empty if FASB names none, or its files are not at hand.

    No check depends on them, so their absence leaves no rule undecided.
    """
    return [name for name, _ in labelled_replacements(env, concept)]


def labelled_replacements(env: Environment, concept: str) -> list[tuple[str, str]]:
    entry = plans_entry_point if concept.startswith("us-gaap-ebp:") else entry_point
    try:
        return env.taxonomy.derived(_successors, entry).get(concept, [])
    except TaxonomyError:
        return []


def _successors(standard: Dts) -> dict[str, list[tuple[str, str]]]:
    """With FASB's labels, since the filing has none for a concept that it does not use."""
    found = _named_in_labels(standard)
    for arcrole in reversed(_ARCROLES):
        of_kind: dict[str, list[str]] = {}
        for arc in standard.graph.network(arcrole):
            # An axis's domain comes with the axis, and is never tagged.
            if arc.target.endswith("Domain") or not arc.source.endswith("Domain"):
                of_kind.setdefault(arc.target, []).append(arc.source)
        found |= of_kind
    return {
        old: [
            (name, standard.labels.get(name, {}).get("label", ""))
            for name in sorted(dict.fromkeys(new), key=nature)
        ]
        for old, new in found.items()
    }


def _named_in_labels(standard: Dts) -> dict[str, list[str]]:
    """Older taxonomies explain a deprecation in a label, which may name other concepts."""
    found = {}
    for old, labels in standard.labels.items():
        words = _NAME.findall(labels.get("deprecatedLabel", ""))
        names = (f"{prefix}:{word}" for word in words for prefix in ("us-gaap", "srt"))
        if new := [name for name in names if name in standard.concepts and name != old]:
            found[old] = new
    return found


def nature(name: str) -> int:
    """0 for a line, 1 for a member, 2 for an axis and 3 for an enumeration."""
    endings = (("Member",), ("Axis",), ("ExtensibleEnumeration", "ExtensibleList"))
    return next((rank for rank, end in enumerate(endings, 1) if name.endswith(end)), 0)
