"""Fact retrieval."""

from collections import Counter

from pydantic import Field

from auditflow.environment import Environment
from auditflow.results.base import Shape
from auditflow.results.case import Dimension
from auditflow.results.evidence import FactView
from auditflow.tools.base import Offset, Page, Tool
from auditflow.tools.lookups import matching
from auditflow.tools.names import find_concept, find_dimensions, find_period


class Search(Shape):
    text: str = Field(max_length=200, description="Words of a concept's name or label")
    offset: Offset = 0


class ConceptMatch(Shape):
    concept: str
    label: str
    facts: int


def search_concepts(env: Environment, arguments: Search) -> Page[ConceptMatch]:
    """Find the filing's concepts whose name or label has all the words. Reported ones are first."""
    words = arguments.text.lower().split()
    dts, found = env.filing.dts, []
    for name in dts.concepts:
        labels = (
            text for role, text in dts.labels.get(name, {}).items() if role != "documentation"
        )
        wording = " ".join((name, *labels)).lower()
        if all(word in wording for word in words):
            found.append(name)
    found.sort(key=lambda name: (not env.facts_of(name), len(name), name))
    return Page[ConceptMatch].of(
        found,
        arguments.offset,
        lambda name: ConceptMatch(
            concept=name, label=env.label(name)[:300], facts=len(env.facts_of(name))
        ),
    )


class FactQuery(Shape):
    concept: str
    period: str | None = Field(None, description="2024-12-31, or 2024-01-01/2024-12-31")
    dimensions: list[Dimension] | None = Field(
        None, description="Exactly these; an empty list for none; null for any"
    )
    offset: Offset = 0


def find_facts(env: Environment, arguments: FactQuery) -> Page[FactView]:
    """List a concept's facts. A value that is repeated in the filing is listed once."""
    concept = find_concept(env, arguments.concept)
    period = find_period(arguments.period) if arguments.period else None
    given = arguments.dimensions
    facts = matching(env, concept, period, None if given is None else find_dimensions(env, given))
    return Page[FactView].of(facts, arguments.offset, lambda fact: FactView.of(env, fact))


class PeriodQuery(Shape):
    concept: str | None = Field(None, description="Null for the whole filing")
    offset: Offset = 0


class PeriodUse(Shape):
    period: str
    days: int
    facts: int


def list_periods(env: Environment, arguments: PeriodQuery) -> Page[PeriodUse]:
    """List the periods that have facts, latest first."""
    facts = env.facts_of(find_concept(env, arguments.concept)) if arguments.concept else env.facts
    counts = Counter(fact.period for fact in facts)
    periods = sorted(counts, key=lambda period: (str(period.end), period.days), reverse=True)
    return Page[PeriodUse].of(
        periods, arguments.offset, lambda p: PeriodUse(period=str(p), days=p.days, facts=counts[p])
    )


TOOLS = [Tool.of("facts", run) for run in (search_concepts, find_facts, list_periods)]
