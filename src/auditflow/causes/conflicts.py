"""The filing's arithmetic for z3: slices, minimal conflict cores, and paths to a failed check."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property

import z3

from auditflow.causes.checks import CheckIndex, evidence_key
from auditflow.causes.repairs import Repair
from auditflow.causes.wording import name_arc, name_interval, name_sum, name_value
from auditflow.environment import Environment
from auditflow.environment.footing import foots, gap
from auditflow.environment.relation import Relation
from auditflow.environment.sums import Sum, sums_involving
from auditflow.rules.model import Case
from auditflow.solver.constraints import TIME_LIMIT, ConstraintStore
from auditflow.solver.dependencies import Dependency, DependencyGraph
from auditflow.xbrl.amounts import ZERO, interval, plain
from auditflow.xbrl.values import Fact


class ConstraintGraph:
    """Facts and constraints as a graph: parts lead to their sum, and the sum to its total."""

    def __init__(self, checks: CheckIndex) -> None:
        self.checks = checks
        self.facts: dict[str, Fact] = {}
        self.constraints: dict[str, Sum] = {}
        self.node_of: dict[Case, str] = {}
        self.dependencies: DependencyGraph[str] = DependencyGraph()
        involved = {f: None for case in checks.failed for f in checks.relations[case].facts}
        near = {case for fact in involved for case in checks.involving(fact)}
        for case, relation in checks.relations.items():
            if relation.terms or case in near:
                self.node_of[case] = self._add(Sum(relation, case.statement, case.axis))
        known = {evidence_key(found.relation) for found in self.constraints.values()}
        for found in _sums_involving_any(checks.env, involved):
            if foots(found.relation) and evidence_key(found.relation) not in known:
                known.add(evidence_key(found.relation))
                self._add(found)
        self.failed = {self.node_of[case] for case in checks.failed}
        for name, found in self.constraints.items():
            for fact in found.relation.facts if name not in self.failed else ():
                if fact in involved:  # a constraint that holds may rule the fact out
                    self.dependencies.add(name, _node(fact), Dependency.EXCLUSION)

    @cached_property
    def context(self) -> z3.Context:
        """One for all the filing's slices, since making it takes longer than solving them."""
        return z3.Context()

    def paths(self, repair: Repair, cases: Iterable[Case]) -> Iterator[tuple[Case, list[str]]]:
        """From what the repair changes to each check that it resolves."""
        changed = [old or new for old, new in repair.changes]
        order = {fact: position for position, fact in enumerate(changed)}
        starts = [fact for fact in changed if _node(fact) in self.facts][:3]
        for case in cases:
            if (check := self.node_of.get(case)) is None:
                continue
            if within := order.keys() & self.constraints[check].relation.facts:
                first = min(within, key=order.__getitem__)
                yield case, [self.name(_node(first)), self.name(check)]
            else:
                yield case, self._indirect_path(repair, starts, check)

    def _indirect_path(self, repair: Repair, starts: Sequence[Fact], check: str) -> list[str]:
        paths = (self.dependencies.cheapest_path(_node(fact), check) for fact in starts)
        if edges := min(filter(None, paths), key=len, default=None):
            return [self.name(edges[0].cause), *(self.name(edge.effect) for edge in edges)]
        # What a sum lacks is in no constraint: an arc, or a fact that stands elsewhere.
        concepts = {fact.concept for fact in self.constraints[check].relation.facts}
        if repair.arcs:
            arc = min(repair.arcs, key=lambda arc: arc.source not in concepts)
            return [name_arc(self.checks.env, arc), self.name(check)]
        if not repair.changes:
            return [self.name(check)]
        old, new = repair.changes[0]
        return [name_value(self.checks.env, old or new), self.name(check)]

    def name(self, node: str) -> str:
        if node in self.facts:
            return name_value(self.checks.env, self.facts[node])
        return name_sum(self.checks.env, self.constraints[node])

    def _add(self, found: Sum) -> str:
        name = f"c{len(self.constraints)}"
        self.constraints[name] = found
        for fact in found.relation.facts:
            self.facts[_node(fact)] = fact
            self.dependencies.add(_node(fact), name, Dependency.DATA)
        if found.relation.terms and found.relation.comparison == "=":
            self.dependencies.add(name, _node(found.relation.total), Dependency.DATA)
        return name


class FailureSlice:
    """Failed checks, with all that they depend on. Its methods may raise SolverTimeoutError."""

    def __init__(
        self, graph: ConstraintGraph, cases: Sequence[Case], seconds: float = TIME_LIMIT
    ) -> None:
        self._graph, self._seconds = graph, seconds
        self._failed = [graph.node_of[case] for case in cases]
        reach = graph.dependencies.slice(*self._failed)
        self.facts = {name: fact for name, fact in graph.facts.items() if name in reach}
        relations = (graph.constraints[name].relation for name in self._failed)
        self._values = list({_node(f): None for r in relations for f in r.facts})
        self._passing = [name for name in graph.constraints if name in reach - graph.failed]

    def core(self) -> list[str]:
        """A minimal conflict, in words. Empty if rounding can account for the failure."""
        first = self._graph.constraints[self._failed[0]].relation
        if first.comparison != "=" and len(first.terms) < 2 and not (first.holds or foots(first)):
            # One value against a bound needs no solver, whose start takes longer than the search.
            names = [self._failed[0], *map(_node, first.facts)]
        else:
            near = self._failed + self._values
            names = self._store.core(near) or self._store.core(near + self._passing) or []
        env = self._graph.checks.env
        return [
            name_interval(env, self.facts[name]) if name in self.facts else self._graph.name(name)
            for name in names
        ]

    def suspects(self) -> list[Fact]:
        """The facts that could be the only wrong one, given the constraints that pass."""
        names = self._store.names
        return [
            self.facts[value]
            for value in self._values
            if self._store.consistent(name for name in names if name != value)
        ]

    @cached_property
    def _store(self) -> ConstraintStore[str]:
        constraints = self._graph.constraints
        named = {
            **{name: _constraint(constraints[name].relation, ZERO) for name in self._failed},
            **{name: _interval(self.facts[name]) for name in self._values},
            **{name: _passing_constraint(constraints[name].relation) for name in self._passing},
        }
        others = (_interval(fact) for name, fact in self.facts.items() if name not in named)
        # As one script: z3's Python operators take fifty times as long.
        script = [f"(declare-const {name} Real)" for name in self.facts]
        script += [
            f"(assert {text})" for text in (_expression("and", "true", others), *named.values())
        ]
        store: ConstraintStore[str] = ConstraintStore(self._seconds, self._graph.context)
        given, *formulas = z3.parse_smt2_string("".join(script), ctx=store.context)
        store.assume(given)
        for name, formula in zip(named, formulas, strict=True):
            store.add(name, formula)
        return store


def _node(fact: Fact) -> str:
    return f"f{fact.id}"


def _number(amount: Decimal) -> str:
    digits = plain(amount.copy_abs())
    return f"(- {digits})" if amount < 0 else digits


def _expression(operator: str, first: str, operands: Iterable[str]) -> str:
    return f"({operator} {first} {' '.join(operands)})"


def _interval(fact: Fact) -> str:
    low, high = interval(fact.amount, fact.decimals)
    return f"(<= {_number(low)} {_node(fact)} {_number(high)})"


def _passing_constraint(relation: Relation) -> str:
    """A constraint that passes is allowed its present gap, so that it cannot conflict by itself."""
    is_tight = relation.comparison == "=" or not relation._replace(slack=0).holds
    return _constraint(relation, abs(gap(relation)) if is_tight else ZERO)


def _constraint(relation: Relation, allowance: Decimal) -> str:
    if relation.per:  # a ratio's denominator stays as reported, so its rounding is allowed here
        allowance = max(allowance, relation.tolerance)
    parts = (f"(* {_number(weight)} {_node(fact)})" for weight, fact in relation.terms)
    excess = f"(- {_node(relation.total)} {_expression('+', _number(relation.constant), parts)})"
    low = "" if relation.comparison == "<=" else _number(-allowance)
    high = "" if relation.comparison == ">=" else _number(allowance)
    return f"(<= {low} {excess} {high})"


def _sums_involving_any(env: Environment, facts: Iterable[Fact]) -> Iterable[Sum]:
    """Each once, however many of the facts it holds."""
    return {id(found): found for fact in facts for found in sums_involving(env, fact)}.values()
