"""Finding the totals that no calculation declares, from the order of a table's lines."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.presentation import Line
from auditflow.environment.relation import Term
from auditflow.environment.tables import Column, Table, column_of
from auditflow.rules.tieout.arithmetic import HALF, allowance, precision
from auditflow.rules.tieout.sums import holds, is_telling, residue
from auditflow.xbrl.amounts import ONE, ZERO
from auditflow.xbrl.values import CALCULATION, Fact

Weights: TypeAlias = tuple[tuple[Decimal, str], ...]  # of lines, by concept

_PROBES = 6  # the columns in which a line's sum is sought
_MAX_LINES = 40
_MAX_KEPT = 400  # lines above a total that a later total may reach
_ANY_SIGNS = 4  # up to this many lines, every choice of signs is tried


class PrintedTotal(NamedTuple):
    pattern: Hashable
    total: Fact
    terms: tuple[Term, ...]
    is_labelled: bool


def printed_totals(env: Environment, table: Table) -> Iterator[PrintedTotal]:
    for line, weights in total_lines(env, table):
        for total in table.cells[line.concept].values():
            if terms := nearest_terms(table, weights, total):
                yield PrintedTotal((line.concept, weights), total, terms, _is_labelled(line))


def terms_in(
    table: Table, weights: Weights, column: Column, by_member: bool = False
) -> tuple[Term, ...]:
    if by_member:
        return tuple(Term(w, fact) for w, line in weights for fact in table.amounts(line, column))
    cells = ((weight, table.cells[concept].get(column)) for weight, concept in weights)
    return tuple(Term(weight, fact) for weight, fact in cells if fact)


def nearest_terms(table: Table, weights: Weights, total: Fact) -> tuple[Term, ...]:
    """With the lines that are given only by member, if that brings the sum nearer its total."""
    column = column_of(total)
    terms = terms_in(table, weights, column)
    if len(terms) == len(weights) or not table.members or holds(total, terms):
        return terms
    fuller = terms_in(table, weights, column, by_member=True)
    return min(terms, fuller, key=lambda each: abs(residue(total, each))) if terms else fuller


def total_lines(env: Environment, table: Table) -> list[tuple[Line, Weights]]:
    return env.remember(("total lines", table.role), lambda: list(_Search(env, table).totals()))


def _is_labelled(line: Line) -> bool:
    return "total" in line.style or line.label.lower().startswith(("total", "subtotal"))


def _closing_signs(
    total: Fact,
    lines: Iterable[Sequence[Fact]],
    conventions: list[tuple[Decimal, ...]],
    any_signs: int,
) -> Iterator[tuple[Decimal, ...]]:
    """For each run of the first lines, the signs with which it comes to the total."""
    rests = dict.fromkeys(conventions, total.amount)
    signed, room = [total.amount], HALF * precision(total)
    for count, facts in enumerate(lines, 1):
        amount = sum((fact.amount for fact in facts), ZERO)
        room += HALF * sum(map(precision, facts), ZERO)
        for signs in conventions:
            rests[signs] -= signs[count - 1] * amount
            if abs(rests[signs]) <= room:
                yield signs[:count]
        if count <= any_signs:
            signed = [after for rest in signed for after in (rest - amount, rest + amount)]
            if min(map(abs, signed)) <= room:
                choices = zip(product((ONE, -ONE), repeat=count), signed, strict=True)
                yield from (signs for signs, rest in choices if abs(rest) <= room)


class _Search:
    """Goes down the table as a reader does: a total takes the place of the lines that it adds."""

    def __init__(self, env: Environment, table: Table) -> None:
        self._env, self._table = env, table
        self._lines = list({line.concept: line for line in table.lines}.values())

    def totals(self) -> Iterator[tuple[Line, Weights]]:
        graph, role = self._env.graph, self._table.role
        above: list[Line] = []
        parts: set[str] = set()
        for position, line in enumerate(self._lines):
            nearest = [other for other in above[:-_MAX_LINES:-1] if other.concept not in parts]
            declared = graph.descendants(CALCULATION, line.concept, role)
            is_part = line.concept in parts or graph.parents(CALCULATION, line.concept, role)
            found: list[Weights] = []
            if not declared and (_is_labelled(line) or not is_part):
                below = self._lines[position + 1 : position + _MAX_LINES]
                found = self._sums(line, nearest, [] if is_part else below)
            guesses = self._guesses(line, nearest) if not (found or declared) else []
            corrected = self._corrected(line) if declared else []
            yield from ((line, weights) for weights in found or guesses or corrected)
            parts.update(declared, (concept for weights in found[:1] for _, concept in weights))
            if declared or found:
                above = [other for other in above[-_MAX_KEPT:] if other.concept not in parts]
            above.append(line)

    def _sums(self, line: Line, above: list[Line], below: list[Line]) -> list[Weights]:
        cells, size = self._table.cells[line.concept], self._table.columns
        probes = [column for column in cells if cells[column].value]
        found: list[Weights] = []
        for column in sorted(probes, key=lambda column: -size[column])[:_PROBES]:
            total = cells[column]
            if not any(holds(total, nearest_terms(self._table, known, total)) for known in found):
                # Lines below a total can only add: a part less the others is its total rearranged.
                weights = self._run(line, column, above, True) or self._run(line, column, below)
                if not weights and self._table.members:
                    weights = self._run(line, column, above, True, by_member=True)
                found += [weights] if weights else []
        # The same lines under two sets of signs: one column has a wrong sign.
        by_lines: dict[frozenset[str], Weights] = {}
        for weights in sorted(found, key=lambda weights: -self._support(line, weights)):
            by_lines.setdefault(frozenset(concept for _, concept in weights), weights)
        return list(by_lines.values())

    def _support(self, line: Line, weights: Weights) -> int:
        """Twice the columns in which they foot, and one more if the signs are the usual ones."""
        totals = self._table.cells[line.concept].values()
        footing = sum(holds(t, nearest_terms(self._table, weights, t)) for t in totals)
        lines = {other.concept: other for other in self._lines}
        usual = self._conventions(line, [lines[concept] for _, concept in weights])
        return 2 * footing + (tuple(sign for sign, _ in weights) in usual)

    def _run(
        self,
        line: Line,
        column: Column,
        side: list[Line],
        is_signed: bool = False,
        by_member: bool = False,
    ) -> Weights | None:
        """The nearest lines that add up to the total in this column."""
        table = self._table
        present: dict[Line, Sequence[Fact]] = {}
        for other in side:
            if by_member or column in table.cells[other.concept]:
                facts = table.amounts(other.concept, column)
                if any(fact.value for fact in facts):
                    present[other] = facts
        if sum(map(len, present.values())) < 2 or (
            by_member and all(column in table.cells[other.concept] for other in present)
        ):
            return None
        total, lines = table.cells[line.concept][column], list(present)
        choices = self._conventions(line, lines) if is_signed else [(ONE,) * len(lines)]
        for signs in _closing_signs(total, present.values(), choices, _ANY_SIGNS * is_signed):
            signed = zip(signs, present.values(), strict=False)
            terms = tuple(Term(sign, fact) for sign, facts in signed for fact in facts)
            is_usual = any(signs == choice[: len(signs)] for choice in choices)
            if terms[1:] and is_telling(
                total, terms, 10 if is_usual and _is_labelled(line) else 40 if is_usual else 400
            ):
                return self._weights(line, side[: side.index(lines[len(signs) - 1]) + 1], terms)
        return None

    def _weights(self, line: Line, run: list[Line], terms: tuple[Term, ...]) -> Weights:
        """The run's lines that have no value in this column get the sign that they are shown in."""
        known = {fact.concept: weight for weight, fact in terms}
        shown = self._conventions(line, run)[0]
        pairs = zip(shown, run, strict=True)
        return tuple((known.get(other.concept, sign), other.concept) for sign, other in pairs)

    def _corrected(self, line: Line) -> list[Weights]:
        """A calculation that foots nowhere, with one line added, left out or reversed."""
        table, graph = self._table, self._env.graph
        arcs = graph.children(CALCULATION, line.concept, table.role)
        weights = {arc.target: arc.weight for arc in arcs if arc.target in table.cells}
        declared = tuple((weight, concept) for concept, weight in weights.items())
        columns = sorted(table.cells[line.concept], key=lambda column: -table.columns[column])
        sums = [(table.cells[line.concept][c], terms_in(table, declared, c), c) for c in columns]
        sums = [each for each in sums[:_PROBES] if each[1][1:]]
        if any(holds(total, terms) for total, terms, _ in sums) or not sums[1:]:
            return []
        related = {line.concept, *graph.ancestors(CALCULATION, line.concept, table.role)}
        for total, terms, column in sums:
            miss, room = residue(total, terms), allowance(total, terms)
            for concept, cells in table.cells.items():
                fact, was = cells.get(column), weights.get(concept, ZERO)
                for weight in (ONE, -ONE, ZERO) if fact and concept not in related else ():
                    if fact and abs(miss - (weight - was) * fact.amount) <= room < abs(miss) / 10:
                        return [
                            tuple((w, c) for c, w in (weights | {concept: weight}).items() if w)
                        ]
        return []

    def _guesses(self, line: Line, above: list[Line]) -> list[Weights]:
        """For a total that foots nowhere: a slip in its only column may be what hides its lines."""
        if not _is_labelled(line) or len(self._table.cells[line.concept]) > 2:
            return []
        column = next(iter(self._table.cells[line.concept]))
        run = [other for other in above if column in self._table.cells[other.concept]][:12]
        signs = self._conventions(line, run)[0]
        weights = tuple(zip(signs, (other.concept for other in run), strict=True))
        return [weights[:count] for count in range(len(weights), 1, -1)]

    def _conventions(self, total: Line, lines: Sequence[Line]) -> list[tuple[Decimal, ...]]:
        """The signs as the lines are shown, and as their debit and credit balances give them."""
        side = self._balance(total)
        shown = tuple(ONE if line.is_negated == total.is_negated else -ONE for line in lines)
        by_balance = tuple(
            sign if not (side and (own := self._balance(line))) else ONE if own == side else -ONE
            for sign, line in zip(shown, lines, strict=True)
        )
        return list(dict.fromkeys((shown, by_balance)))

    def _balance(self, line: Line) -> str | None:
        concept = self._env.concept(line.concept)
        return concept.balance if concept else None
