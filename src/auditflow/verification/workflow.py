"""Executing a workflow step by step against an incremental z3 store, and explaining a conflict."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from textwrap import shorten
from typing import NamedTuple

import z3

from auditflow.solver.constraints import TIME_LIMIT, ConstraintStore
from auditflow.solver.dependencies import Dependency, DependencyGraph, Edge
from auditflow.verification.schemas import Action, ConstraintKind, Executor, Predicate, Values

GIVEN = "given"  # stands for a step, as the source of what was so before the first

_EDGES = {
    "precondition": Dependency.PRECONDITION,
    "coupling": Dependency.COUPLING,
    "exclusion": Dependency.EXCLUSION,
}


class Constraint(NamedTuple):
    """A value that a variable is said to have, or else a condition on several."""

    step: str
    kind: ConstraintKind
    variables: tuple[str, ...]
    value: object = None
    complaint: str | None = None

    def __str__(self) -> str:
        if self.complaint is not None:
            return f"{self.step}: {self.kind} on {' and '.join(self.variables)}"
        value = f"{self.value:f}" if isinstance(self.value, Decimal) else json.dumps(self.value)
        said = f"{self.variables[0]} = {shorten(value, 120)}"
        return f"{self.step}: {said}" if self.kind == GIVEN else f"{self.step}: {self.kind} {said}"


class Inconsistency(NamedTuple):
    failure: str  # the step at which the workflow became inconsistent
    cause: str  # the earliest step in the core
    slice: list[str]  # the steps that can have led to the failure, in order
    core: list[Constraint]  # the last is the one that failed
    path: list[Edge[str]]

    def values(self) -> list[object]:
        """The values that the rest of the core gives the failed constraint's variables."""
        known = {c.variables[0]: c.value for c in self.core[:-1] if c.complaint is None}
        return [known.get(variable) for variable in self.core[-1].variables]


def conflicts(
    given: Values,
    actions: Iterable[Action],
    execute: Executor | None = None,
    seconds: float = TIME_LIMIT,
) -> Iterator[Inconsistency]:
    """The inconsistencies in the order met, each found with the earlier ones set aside.

    Without an executor, what the actions write is believed. May raise SolverTimeoutError.
    """
    run = _Verifier(given, seconds)
    for action in actions:
        yield from run.take(action, execute(action) if execute and action.schema.effects else None)


class _Binding(NamedTuple):
    term: z3.ExprRef
    source: str  # the step that wrote it
    constraint: int


class _Verifier:
    def __init__(self, given: Values, seconds: float) -> None:
        self._store: ConstraintStore[int] = ConstraintStore(seconds)
        context = self._store.context
        sort = z3.Datatype("Value", context)
        sort.declare("number", ("amount", z3.RealSort(context)))
        sort.declare("symbol", ("index", z3.IntSort(context)))
        self._sort = sort.create()
        self._literals: dict[Decimal | str, z3.ExprRef] = {}
        self._written = {variable: (value, GIVEN) for variable, value in given.items()}
        self._state: dict[str, _Binding] = {}  # the values that this step has read
        self._constraints: list[Constraint] = []
        self._premises: dict[int, list[int]] = {}  # for each test of this step, what it reads
        self._steps = [GIVEN]
        self._graph: DependencyGraph[str] = DependencyGraph()

    def take(self, action: Action, observed: Values | None) -> list[Inconsistency]:
        # Every value is known, so only those that a step reads can bear on it.
        self._steps.append(action.id)
        self._state, self._premises, self._constraints = {}, {}, []
        with self._store.scope():
            self._constrain(action, observed)
            return list(self._conflicts(action.id))

    def _constrain(self, action: Action, observed: Values | None) -> None:
        for name in action.schema.reads:
            self._read(action.variable(name), action.id, Dependency.DATA)
        for condition in action.schema.preconditions:
            self._require(action, condition)
        for name, value in action.writes.items():
            self._written[action.variable(name)] = value, action.id
            self._state.pop(action.variable(name), None)
        for condition in action.schema.invariants:
            self._require(action, condition)
        for name in action.schema.effects if observed is not None else ():
            variable, value = action.variable(name), (observed or {}).get(name)
            claimed = self._read(variable, action.id, Dependency.DATA)
            effect = Constraint(action.id, "effect", (variable,), value)
            self._test(effect, claimed.term == self._literal(value), [claimed])

    def _conflicts(self, step: str) -> Iterator[Inconsistency]:
        premises = sorted({number for read in self._premises.values() for number in read})
        tests = list(self._premises)
        while tests and (found := self._store.core([*premises, *tests])):
            tests = tests[tests.index(found[-1]) + 1 :]
            core = [self._constraints[number] for number in found]
            cause = min((c.step for c in core if c.step != GIVEN), key=self._steps.index)
            start = GIVEN if cause == step and any(c.step == GIVEN for c in core) else cause
            sliced = sorted(self._graph.slice(step), key=self._steps.index)
            yield Inconsistency(
                step, cause, sliced, core, self._graph.cheapest_path(start, step) or []
            )

    def _require(self, action: Action, condition: Predicate) -> None:
        variables = tuple(map(action.variable, condition.reads))
        edge = _EDGES.get(condition.kind, Dependency.DATA)
        read = [self._read(variable, action.id, edge) for variable in variables]
        terms = [binding.term for binding in read]
        if condition.numeric:
            numbers = z3.And([self._sort.is_number(term) for term in terms])
            formula = z3.Implies(numbers, condition.holds(*map(self._sort.amount, terms)))
        else:
            formula = condition.holds(*terms)
        constraint = Constraint(action.id, condition.kind, variables, None, condition.complaint)
        self._test(constraint, formula, read)

    def _test(self, constraint: Constraint, formula: z3.BoolRef, read: list[_Binding]) -> None:
        self._premises[self._add(constraint, formula)] = [binding.constraint for binding in read]

    def _read(self, variable: str, step: str, edge: Dependency) -> _Binding:
        if variable not in self._state:
            value, source = self._written.get(variable, (None, GIVEN))
            said = Constraint(source, "given" if source == GIVEN else "claim", (variable,), value)
            term = z3.FreshConst(self._sort)
            number = self._add(said, term == self._literal(value))
            self._state[variable] = _Binding(term, source, number)
        self._graph.add(self._state[variable].source, step, edge)
        return self._state[variable]

    def _add(self, constraint: Constraint, formula: z3.BoolRef) -> int:
        self._store.add(len(self._constraints), formula)
        self._constraints.append(constraint)
        return len(self._constraints) - 1

    def _literal(self, value: object) -> z3.ExprRef:
        """Amounts are exact reals. Anything else is a symbol, equal only to itself."""
        key = value if isinstance(value, Decimal) else _canonical(value)
        if key not in self._literals:
            if isinstance(key, Decimal):
                literal = self._sort.number(z3.RealVal(f"{key:f}", self._store.context))
            else:
                literal = self._sort.symbol(len(self._literals))
            self._literals[key] = literal
        return self._literals[key]


def _canonical(value: object) -> str:
    # JSON has one kind of number: other programs write our 1.0 back as 1.
    return json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True)
