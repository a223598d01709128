"""Repairs of a calculation: its children and their weights."""

from collections.abc import Iterator
from decimal import Decimal

from auditflow.causes.conventions import is_standard_part, is_valid_weight
from auditflow.causes.repairs import Clue, Fix, closes
from auditflow.environment import Environment
from auditflow.environment.footing import foots
from auditflow.environment.relation import Relation, Term
from auditflow.rules.model import Case
from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc, Fact

_RARITY = 2.5
_UNSUPPORTED = 3.0  # further rarity, where nothing but the amount suggests the repair


def calculation_fixes(env: Environment, case: Case, failed: Relation) -> Iterator[Fix]:
    if failed.basis == "calculation" and case.statement:
        calculation = Calculation(env, case.statement, failed)
        for arc, terms in calculation.children.items():
            if closes(failed, without=terms):
                yield calculation.without(arc)
                yield from calculation.nested_under(arc)
            for weight in (ONE, -ONE):
                if closes(failed, terms, [Term(weight, term.fact) for term in terms]):
                    yield from calculation.reweighted(arc, weight)
        for term in calculation.other_lines():
            if closes(failed, more=[term]):
                yield calculation.including(term)


class Calculation:
    """One total's calculation in one statement, and the fixes that can be made to it."""

    def __init__(self, env: Environment, role: str, relation: Relation) -> None:
        self._env, self._role, self._total = env, role, relation.total
        self._arcs = env.graph.children(CALCULATION, self._total.concept, role)
        self.children = {
            arc: terms
            for arc in self._arcs
            if (terms := [term for term in relation.terms if term.fact.concept == arc.target])
        }

    def reweighted(self, arc: Arc, weight: Decimal) -> Iterator[Fix]:
        new = arc._replace(weight=weight)
        if is_valid_weight(self._env, new):
            yield Fix("weight", arc.target, _RARITY, removed=(arc,), added=(new,))

    def without(self, arc: Arc) -> Fix:
        clue = self.overlap(arc)
        rarity = _RARITY + (0 if clue else _UNSUPPORTED)
        return Fix(
            "double_count", arc.target, rarity, removed=(arc,), clues=(clue,) if clue else ()
        )

    def nested_under(self, arc: Arc) -> Iterator[Fix]:
        """Moves under a subtotal with no calculation the lines above it that add up to it."""
        env, (subtotal, *_) = self._env, self.children[arc]
        if env.graph.children(CALCULATION, arc.target, self._role):
            return
        above = self._lines[: self._lines.index(arc.target)] if arc.target in self._lines else []
        arcs = {other.target: other for other in self.children}
        old: list[Arc] = []
        for line in (line for line in reversed(above) if line in arcs):
            old.append(arcs[line])
            new = [a._replace(source=arc.target, weight=a.weight * arc.weight) for a in old]
            terms = (Term(w * arc.weight, fact) for a in old for w, fact in self.children[a])
            is_sum = foots(Relation("calculation", subtotal.fact, "=", tuple(terms)))
            if is_sum and len(old) > 1 and all(is_valid_weight(env, a) for a in new):
                yield Fix("double_count", arc.target, _RARITY, (), tuple(old), tuple(new))
                return

    def overlap(self, arc: Arc) -> Clue | None:
        """The evidence, if any, that a child is in the sum twice."""
        env, child = self._env, arc.target
        siblings = [other.target for other in self.children if other != arc]
        above = env.graph.ancestors(CALCULATION, child)
        if subtotal := next((name for name in siblings if name in above), None):
            return Clue(2.0, f'It is also inside the subtotal "{env.label(subtotal)}".')
        below = env.graph.descendants(CALCULATION, child)
        if part := next((name for name in siblings if name in below), None):
            return Clue(1.0, f'It is a subtotal that includes "{env.label(part)}".')
        for name in siblings:
            if is_standard_part(env, name, child) or is_standard_part(env, child, name):
                return Clue(0.5, f'FASB\'s calculations nest it with "{env.label(name)}".')
        return None

    def other_lines(self) -> Iterator[Term]:
        """The statement's other lines, with each weight that XBRL allows them."""
        graph, total = self._env.graph, self._total
        taken = {total.concept, *graph.ancestors(CALCULATION, total.concept, self._role)}
        taken.update(graph.descendants(CALCULATION, total.concept, self._role))
        for line in self._lines:
            for fact in [] if line in taken else self._env.aligned(total, line)[:1]:
                for term in (Term(ONE, fact), Term(-ONE, fact)):
                    if fact.amount and is_valid_weight(self._env, self._arc(term)):
                        yield term

    def is_uncounted(self, line: Fact) -> bool:
        return not self._env.graph.parents(CALCULATION, line.concept, self._role)

    def is_left_out(self, line: Fact) -> bool:
        """Whether it is in no calculation, and stands among this one's lines or just above."""
        lines = [c for c in self._lines if self._env.numbers_of(c)]
        own = [
            lines.index(c)
            for c in (self._total.concept, *(a.target for a in self._arcs))
            if c in lines
        ]
        return self.is_uncounted(line) and min(own, default=0) - 3 <= lines.index(
            line.concept
        ) <= max(own, default=0)

    def including(self, term: Term) -> Fix:
        line, clues = term.fact.concept, []
        if is_uncounted := self.is_uncounted(term.fact):
            clues.append(Clue(1.0, "It is on the statement, but in none of its calculations."))
        if self._total.concept in self._lines[: self._lines.index(line)]:
            clues.append(Clue(-1.5, "It stands below the total."))
        rarity = _RARITY + (0 if is_uncounted else _UNSUPPORTED)
        return Fix("missing_child", line, rarity, added=(self._arc(term),), clues=tuple(clues))

    @property
    def _lines(self) -> list[str]:
        graph, role = self._env.graph, self._role

        def in_order() -> list[str]:
            roots = graph.roots(PRESENTATION, role)
            return [line for r in roots for line in graph.descendants(PRESENTATION, r, role)]

        return self._env.remember(("lines in order", role), in_order)

    def _arc(self, term: Term) -> Arc:
        order = max((arc.order for arc in self._arcs), default=ONE) + 1
        ends = self._total.concept, term.fact.concept
        return Arc(CALCULATION, self._role, *ends, order, term.weight)
