"""Taxonomy traversal."""

from collections.abc import Callable, Sequence

from pydantic import Field

from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results.base import Shape
from auditflow.results.evidence import ArcView
from auditflow.tools.base import Offset, Page, Tool
from auditflow.tools.names import find_concept, find_statements
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc


class ConceptName(Shape):
    concept: str


class ConceptView(Shape):
    concept: str
    label: str
    type: str | None
    period_type: str | None
    balance: str | None
    abstract: bool
    standard: bool


def describe_concept(env: Environment, arguments: ConceptName) -> ConceptView:
    """Give a concept's label, type, period type and balance."""
    concept = env.concept(find_concept(env, arguments.concept))
    assert concept
    return ConceptView(
        concept=concept.name,
        label=env.label(concept.name)[:300],
        type=next(iter(concept.types), None),
        period_type=concept.period_type,
        balance=concept.balance,
        abstract=concept.abstract,
        standard=concept.standard,
    )


class Neighbourhood(Shape):
    concept: str
    statement: str | None = Field(None, description="A role's URI or title; null for all")
    offset: Offset = 0


def calculation_children(env: Environment, arguments: Neighbourhood) -> Page[ArcView]:
    """List the lines that the filer's calculations add up to a concept, with their weights."""
    return _calculation(env, arguments, env.graph.children)


def calculation_parents(env: Environment, arguments: Neighbourhood) -> Page[ArcView]:
    """List the totals that the filer's calculations add a concept into."""
    return _calculation(env, arguments, env.graph.parents)


def _calculation(
    env: Environment, arguments: Neighbourhood, step: Callable[[str, str], Sequence[Arc]]
) -> Page[ArcView]:
    arcs = step(CALCULATION, find_concept(env, arguments.concept))
    if arguments.statement:
        roles = find_statements(env, arguments.statement)
        arcs = [arc for arc in arcs if arc.role in roles]
    return Page[ArcView].of(arcs, arguments.offset, ArcView.of)


class StandardQuery(Shape):
    concept: str
    offset: Offset = 0


def standard_calculations(env: Environment, arguments: StandardQuery) -> Page[ArcView]:
    """List the calculations of FASB's own taxonomy that have a concept as total or as line."""
    concept, graph = find_concept(env, arguments.concept), env.taxonomy.graph
    arcs = graph.children(CALCULATION, concept) + graph.parents(CALCULATION, concept)
    return Page[ArcView].of(arcs, arguments.offset, ArcView.of)


class AxisQuery(Shape):
    axis: str
    statement: str | None = Field(None, description="A role's URI or title; null for all")
    offset: Offset = 0


class MemberView(Shape):
    member: str
    label: str
    parent: str


def axis_members(env: Environment, arguments: AxisQuery) -> Page[MemberView]:
    """List an axis's members in the filing's tables, each with the member or domain above it."""
    name = find_concept(env, arguments.axis)
    roles = find_statements(env, arguments.statement) if arguments.statement else None
    axes = [c.axes[name] for c in env.cubes if name in c.axes and (not roles or c.role in roles)]
    if not axes:
        raise UsageError(f"no table there has the axis {name}; leave out the statement")
    pairs = list(dict.fromkeys((m, axis.parents[m][0]) for axis in axes for m in axis.members))
    return Page[MemberView].of(
        pairs,
        arguments.offset,
        lambda pair: MemberView(member=pair[0], label=env.label(pair[0])[:300], parent=pair[1]),
    )


class StatementQuery(Shape):
    concept: str | None = Field(None, description="Only those that show it; null for all")
    offset: Offset = 0


class StatementView(Shape):
    statement: str
    title: str
    primary: bool  # a financial statement rather than a note
    axes: list[str]


def list_statements(env: Environment, arguments: StatementQuery) -> Page[StatementView]:
    """List the filing's statements, then its notes."""
    found = env.statements
    if arguments.concept:
        found = env.statements_showing(find_concept(env, arguments.concept))
    return Page[StatementView].of(
        sorted(found, key=lambda statement: not statement.is_statement),
        arguments.offset,
        lambda s: StatementView(
            statement=s.role,
            title=s.title[:300],
            primary=s.is_statement,
            axes=sorted({axis for cube in env.cubes_in(s.role) for axis in cube.axes}),
        ),
    )


class LineQuery(Shape):
    statement: str = Field(description="A role's URI or title")
    offset: Offset = 0


class LineView(Shape):
    concept: str
    label: str
    is_total: bool


def statement_lines(env: Environment, arguments: LineQuery) -> Page[LineView]:
    """List a statement's reported lines in the order shown."""
    role, *others = find_statements(env, arguments.statement)
    if others:
        raise UsageError(f"several statements match; use a URI: {', '.join([role, *others[:5]])}")
    graph = env.graph
    below = (graph.descendants(PRESENTATION, r, role) for r in graph.roots(PRESENTATION, role))
    return Page[LineView].of(
        [concept for concepts in below for concept in concepts if env.facts_of(concept)],
        arguments.offset,
        lambda concept: LineView(
            concept=concept,
            label=env.label(concept, role)[:300],
            is_total=bool(graph.children(CALCULATION, concept, role)),
        ),
    )


class PathQuery(Shape):
    source: str
    target: str
    standard: bool = Field(False, description="Search FASB's taxonomy instead of the filing")


def concept_path(env: Environment, arguments: PathQuery) -> Page[ArcView]:
    """Give the shortest chain of relationships from one concept down to another, if any."""
    graph = env.taxonomy.graph if arguments.standard else env.graph
    ends = find_concept(env, arguments.source), find_concept(env, arguments.target)
    return Page[ArcView].of(graph.shortest_path(*ends), 0, ArcView.of)


TOOLS = [
    Tool.of("taxonomy", run)
    for run in (
        describe_concept,
        calculation_children,
        calculation_parents,
        standard_calculations,
        axis_members,
        list_statements,
        statement_lines,
        concept_path,
    )
]
