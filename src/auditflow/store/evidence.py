"""The facts and concepts on which a finding rests, read from its JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

_NAMING = {"concept", "source", "target", "axis", "member", "dimensions", "absent"}


def concept_name(concept: str) -> str:
    """The key for looking up a concept: without its prefix, in lower case."""
    return concept.rpartition(":")[2].lower()


def evidence_of(finding: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each fact and concept once, under the weightiest part that it plays.

    `subject`: what the finding is about. `operand`: in the rule's arithmetic or on its path.
    `cited`: in an observation that an auditor's report cites.
    """
    subject = {name: finding[name] for name in ("concept", "fact", "period", "dimensions")}
    cited = {step for report in finding["auditors"] for step in report["cites"]}
    sources = {
        "subject": subject | {"value": finding["reported"]},
        "operand": [finding[name] for name in ("arithmetic", "path", "related", "case")],
        "cited": [step["result"] for step in finding["trail"] if step["id"] in cited],
    }
    rows: list[dict[str, Any]] = []
    facts: set[int] = set()
    concepts: set[str] = set()
    for part, source in sources.items():
        for concept, fact, period, value in _mentions(source):
            concept = concept or finding["concept"]
            if not concept or (concept in concepts if fact is None else fact in facts):
                continue
            concepts.add(concept)
            facts.update(() if fact is None else (fact,))
            row = {"part": part, "concept": concept, "concept_name": concept_name(concept)}
            rows.append(row | {"fact": fact, "period": period, "value": value})
    return rows


def _mentions(source: Any) -> Iterator[tuple[str | None, int | None, str | None, str | None]]:
    waiting = [source]
    for node in waiting:
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            if isinstance(node.get("fact"), int):
                # One named without its concept is the finding's own, in another period.
                yield node.get("concept"), node["fact"], node.get("period"), node.get("value")
            for field, value in node.items():
                if field in _NAMING:
                    yield from ((name, None, None, None) for name in _names(value))
                elif isinstance(value, (list, dict)) and field != "location":
                    waiting.append(value)


def _names(value: Any) -> list[str]:
    """The concepts in a name, a list of names, or dimensions in either of their shapes."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [name for item in value for name in _names(item)]
    return [value] if isinstance(value, str) and ":" in value else []
