"""For each figure in a tie that fails: the value that it would need, and how well that fits."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.footing import coefficients, gap
from auditflow.environment.relation import Relation, substituted
from auditflow.rules.model import Check
from auditflow.rules.tieout.arithmetic import QUOTIENTS, Slip, closing_values, slips
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.ties.repeats import TWO_LINES
from auditflow.xbrl.values import Fact

# Scores are log odds.
_PER_TIE = 4.0
_MAX_SURPRISE = 8.0
_MAX_VALUES = 4  # tried for one figure
_MAX_TAGS = 50
_MAX_PERIODS = 12
_MAX_TIES = 4  # more add nothing to a score


class Suspect(NamedTuple):
    slip: Slip
    has_value: bool  # False where only bounds and magnitudes point to it
    closes: list[int]  # positions among the failed ties
    independent: int  # how many of those are not the same sum over again
    breaks: int  # ties that hold now, and would not
    likeness: float  # how much nearer it would be to the line's other periods
    score: float


class _Equation:
    """Tests a new value for one figure without adding up again."""

    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        self._is_sum = relation.comparison == "=" and not relation.per
        if self._is_sum:
            self._gap, self._weights = gap(relation), coefficients(relation)

    @cached_property
    def figures(self) -> frozenset[int]:
        return frozenset(fact.id for fact in self.relation.facts if fact.value)

    @property
    def copy_of(self) -> frozenset[Decimal] | None:
        """The two amounts, where it only says that two figures of different lines are equal."""
        total, terms = self.relation.total, self.relation.terms
        if len(terms) != 1 or self.relation.per or terms[0].fact.concept == total.concept:
            return None
        return frozenset((abs(total.amount), abs(terms[0].fact.amount)))

    def holds_with(self, fact: Fact, value: Decimal) -> bool:
        if self._is_sum:
            change = self._weights.get(fact, 0) * (value - fact.amount)
            return abs(self._gap + change) <= self.relation.tolerance
        return substituted(self.relation, [fact._replace(value=value)]).holds


class Suspects:
    def __init__(self, env: Environment, checks: Sequence[Check]) -> None:
        self._env = env
        self.failed = [check for check in checks if check.outcome == "violation"]
        self._open = {n: _Equation(c.relation) for n, c in enumerate(self.failed) if c.relation}
        self._overlaps: dict[tuple[int, int], bool] = {}
        self._failing: dict[Fact, list[int]] = {}
        self._values: dict[Fact, list[Slip]] = {}
        for number, check in enumerate(self.failed):
            for fact in check.relation.facts if check.relation else filter(None, [check.fact]):
                if fact.value is not None:
                    self._failing.setdefault(fact, []).append(number)
            for slip in _values(check):
                self._values.setdefault(slip.fact, []).append(slip)
        ids = {fact.id for fact in self._failing}
        self._holding: dict[int, list[_Equation]] = {}
        for check in checks:
            relation = check.relation
            if check.outcome == "consistent" and relation and relation.comparison == "=":
                own = [fact.id for fact in relation.facts if fact.id in ids]
                # Two lines that are merely equal, as basic and diluted are, go wrong together.
                if own and log_odds(check.indicators) > -2 and TWO_LINES not in check.indicators:
                    equation = _Equation(relation)
                    for id in own:
                        self._holding.setdefault(id, []).append(equation)

    def all(self) -> Iterator[Suspect]:
        for fact in self._failing:
            by_surprise = sorted(self._values.get(fact, ()), key=lambda slip: -slip.surprise)
            distinct: dict[Decimal, Slip] = {}
            for slip in by_surprise:
                distinct.setdefault(slip.value, slip)
            tried = [self._try(slip) for slip in list(distinct.values())[:_MAX_VALUES]]
            best = max(tried, key=lambda s: s.score) if tried else self._without_value(fact)
            if best.closes:
                yield best

    def _try(self, slip: Slip) -> Suspect:
        fact, value = slip.fact, slip.value
        closes = [number for number in self._failing[fact] if self._is_closed(number, fact, value)]
        breaks = sum(not tie.holds_with(fact, value) for tie in self._holding.get(fact.id, ()))
        independent, likeness = self._independent(closes), self._likeness(fact, value)
        score = min(max(slip.surprise, 0), _MAX_SURPRISE) + likeness
        score += _PER_TIE * (min(independent, _MAX_TIES) - 1 - min(breaks, 2))
        score += any(number not in self._open for number in closes)
        score += self._outvoted(fact, value)
        # A ratio is worked out by hand from amounts that come from the books.
        relations = (self._open[number].relation for number in closes if number in self._open)
        score += 2 * any(relation.per and relation.total == fact for relation in relations)
        if not (fact.value and value):
            score -= 2  # a figure is seldom mistaken for zero
        return Suspect(slip, True, closes, independent, breaks, likeness, score)

    def _outvoted(self, fact: Fact, value: Decimal) -> float:
        """Of a fact that is tagged with two values, the rarer is likelier to be the wrong one."""
        if not self._env.aligned(fact)[1:]:
            return 0.0
        values = [tag.value for tag in self._env.duplicates(fact)[:_MAX_TAGS]]
        return 2 * math.log(max(values.count(value), 1) / max(values.count(fact.value), 1))

    def _is_closed(self, number: int, fact: Fact, value: Decimal) -> bool:
        if number in self._open:
            return self._open[number].holds_with(fact, value)
        # A guess from a figure's size gives way to a value that closes a sum; the page's does not.
        check = self.failed[number]
        return check.expected in (None, value) or log_odds(check.indicators) <= 0

    def _without_value(self, fact: Fact) -> Suspect:
        closes = [
            number
            for number in self._failing[fact]
            if number not in self._open or self._open[number].relation.comparison != "="
        ]
        breaks, independent = len(self._holding.get(fact.id, ())), self._independent(closes)
        score = _PER_TIE * (min(independent, _MAX_TIES) - 1 - min(breaks, 2))
        return Suspect(
            Slip(fact, fact.amount, "value"), False, closes, independent, breaks, 0, score
        )

    def _independent(self, numbers: list[int]) -> int:
        """Two sums that share most of their figures are one piece of evidence."""
        counted: list[int] = []
        for number in numbers:
            if number in self._open or log_odds(self.failed[number].indicators) > 0:
                is_new = not any(self._overlap(number, other) for other in counted[:_MAX_TIES])
                counted += [number] if is_new else []
        return max(len(counted), 1)

    def _overlap(self, one: int, other: int) -> bool:
        if one not in self._open or other not in self._open:
            return False
        if (one, other) not in self._overlaps:
            own, theirs = self._open[one].figures, self._open[other].figures
            # The suspect itself is in both. Two other figures that equal it are often one figure.
            are_copies = self._open[one].copy_of == self._open[other].copy_of is not None
            is_shared = 2 * (len(own & theirs) - 1) >= max(len(own) - 1, 1)
            self._overlaps[one, other] = are_copies or is_shared
        return self._overlaps[one, other]

    def _likeness(self, fact: Fact, value: Decimal) -> float:
        def index() -> dict[object, list[Fact]]:
            figures = (other for other in self._env.facts if other.value)
            return grouped_by(figures, lambda f: (f.concept, f.dimensions, f.unit))

        line = self._env.remember("lines", index).get(
            (fact.concept, fact.dimensions, fact.unit), []
        )
        others = [other for other in line[:_MAX_PERIODS] if other.period != fact.period]
        if not (others and fact.value and value):
            return 0.0

        def distance(amount: Decimal) -> float:
            return min(_distance(amount, other.amount) for other in others)

        return max(
            -3.0, min(3.0, math.log((distance(fact.amount) + 0.1) / (distance(value) + 0.1)))
        )


def _distance(one: Decimal, other: Decimal) -> float:
    ratio = QUOTIENTS.divide(one, other)
    return abs(float(abs(ratio).ln(QUOTIENTS))) + (ratio < 0)


def _values(check: Check) -> Iterator[Slip]:
    if check.relation and check.relation.comparison == "=":
        yield from slips(check.relation)
        yield from closing_values(check.relation)
    elif not check.relation and check.fact and check.fact.value and check.expected is not None:
        yield Slip(check.fact, check.expected, "value")
