"""The facts and concepts on which a finding rests, read from its JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

_CONCEPT_FIELDS = ("concept", "source", "target", "axis", "member")


def concept_name(concept: str) -> str:
    """How concepts are looked up: people leave out the prefix and mistype the case."""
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


def _mentions(node: Any) -> Iterator[tuple[str | None, int | None, str | None, str | None]]:
    if isinstance(node, list):
        for item in node:
            yield from _mentions(item)
    elif isinstance(node, dict):
        if isinstance(node.get("fact"), int):
            # One named without its concept is the finding's own, in another period.
            yield node.get("concept"), node["fact"], node.get("period"), node.get("value")
        names = [node.get(field) for field in _CONCEPT_FIELDS] + list(node.get("absent") or ())
        if isinstance(dimensions := node.get("dimensions"), dict):
            names += [name for pair in dimensions.items() for name in pair]
        for name in names:
            if isinstance(name, str) and ":" in name:
                yield name, None, None, None
        for child in node.values():
            if isinstance(child, list | dict):
                yield from _mentions(child)
