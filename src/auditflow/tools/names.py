"""Turning the names that people and models type into the filing's own."""

import difflib
from collections.abc import Iterable

from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results.case import Dimension
from auditflow.xbrl.values import Dimensions, Fact, Period, local_name


def find_concept(env: Environment, name: str) -> str:
    """By `us-gaap:Assets`, `us-gaap_Assets` or `Assets`."""
    concepts = env.filing.dts.concepts
    if name in concepts:
        return name
    wanted = name.strip().lower()
    found = [
        concept
        for concept in concepts
        if wanted in (c := concept.lower(), local_name(c), c.replace(":", "_"))
    ]
    if len(found) > 1:
        raise UsageError(f"{name} is ambiguous; use one of {', '.join(sorted(found))}")
    if found or env.concept(name):
        return found[0] if found else name
    by_local = {local_name(concept): concept for concept in sorted(concepts)}
    close = [by_local[n] for n in difflib.get_close_matches(local_name(name)[:200], by_local)]
    hint = f"did you mean {' or '.join(close)}?" if close else "search for its name or label"
    raise UsageError(f"the filing has no concept {name}; {hint}")


def find_period(text: str) -> Period:
    try:
        return Period.parse(text.strip())
    except ValueError:
        raise UsageError(
            f"{text} is not a period; write 2024-12-31, or 2024-01-01/2024-12-31"
        ) from None


def find_dimensions(env: Environment, dimensions: Iterable[Dimension]) -> Dimensions:
    found = {}
    for dimension in dimensions:
        axis = find_concept(env, dimension.axis)
        typed = (concept := env.concept(axis)) and concept.kind == "typed-axis"
        found[axis] = dimension.member if typed else find_concept(env, dimension.member)
    return tuple(sorted(found.items()))


def find_statements(env: Environment, text: str) -> list[str]:
    """The roles that a URI, a title or part of either names."""
    if any(statement.role == text for statement in env.statements):
        return [text]
    wanted = text.strip().lower()
    exact = [s.role for s in env.statements if wanted in (s.title.lower(), s.definition.lower())]
    found = exact or [
        s.role for s in env.statements if wanted in f"{s.definition} {s.role}".lower()
    ]
    if not found:
        titles = "; ".join([s.title for s in env.statements if s.is_statement][:12])
        raise UsageError(f"no statement matches {text!r}; the statements are: {titles}")
    return found


def find_number(env: Environment, fact: int) -> Fact:
    if not 0 <= fact < len(env.filing.facts) or env.filing.facts[fact].value is None:
        raise UsageError(f"there is no numeric fact {fact}; take ids from find_facts")
    return env.filing.facts[fact]
