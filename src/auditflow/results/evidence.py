"""Facts, relationships and sums, as findings and tools show them."""

from decimal import Decimal
from typing import Self

from auditflow.environment import Environment
from auditflow.environment.relation import Basis, Comparison
from auditflow.environment.statements import Statement
from auditflow.results.base import Amount, Shape
from auditflow.xbrl.amounts import decimals_text, plain
from auditflow.xbrl.values import CALCULATION, Arc, Fact

MAX_EVIDENCE = 200  # parts, facts or arcs listed in one result


class Location(Shape):
    file: str
    line: int  # 0 where it is the file as a whole
    id: str | None = None  # of the tag


class FactView(Shape):
    fact: int
    concept: str
    label: str
    period: str
    dimensions: dict[str, str]
    unit: str | None
    value: Amount | None  # null for text and for a nil fact
    decimals: str | None
    text: str | None
    location: Location

    @classmethod
    def of(cls, env: Environment, fact: Fact, role: str | None = None) -> Self:
        """Cached, since each finding on a line lists the line's other facts."""
        return env.remember(("view", fact, role), lambda: cls._of(env, fact, role))

    @classmethod
    def _of(cls, env: Environment, fact: Fact, role: str | None) -> Self:
        return cls(
            fact=fact.id,
            concept=fact.concept,
            label=env.label(fact.concept, role)[:300],
            period=str(fact.period),
            dimensions=dict(fact.dimensions),
            unit=fact.unit,
            value=None if fact.value is None else plain(fact.value),
            decimals=None if fact.value is None else decimals_text(fact.decimals),
            text=None if fact.text is None else fact.text[:200],
            location=Location(file=fact.file, line=fact.line, id=fact.anchor),
        )


class FocusView(FactView):
    expected: Amount | None  # the value, or the bound, that it should have
    statement: str | None = None  # where to look for it
    statement_role: str | None = None

    @classmethod
    def on(cls, fact: FactView, expected: Decimal | None, place: Statement | None = None) -> Self:
        return cls(
            **vars(fact),
            expected=None if expected is None else plain(expected),
            statement=place.title if place else None,
            statement_role=place.role if place else None,
        )


class Part(Shape):
    weight: Amount
    fact: FactView


class ArcView(Shape):
    arcrole: str
    statement: str
    source: str
    target: str
    weight: Amount | None
    standard: bool = False  # a standard taxonomy's relationship, not the filer's

    @classmethod
    def of(cls, arc: Arc) -> Self:
        return cls(
            arcrole=arc.arcrole,
            statement=arc.role,
            source=arc.source,
            target=arc.target,
            weight=plain(arc.weight) if arc.arcrole == CALCULATION else None,
            standard="://" in arc.file,
        )


class Arithmetic(Shape):
    """`total <comparison> computed`, where computed is the constant plus the weighted parts."""

    basis: Basis
    total: FactView  # the case's own fact, except where the DQC reports another: 0013, 0150, 0198
    comparison: Comparison
    parts: list[Part]
    part_count: int
    absent: list[str]  # calculation children with no value
    constant: Amount
    computed: Amount
    gap: Amount
    tolerance: Amount
    decimals: str  # at which the two sides are compared
