"""What rounding allows in a tie, and which single slip would close one that fails."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from auditflow.environment.entry_errors import FACTORS, Kind, transpositions
from auditflow.environment.footing import coefficients, gap
from auditflow.environment.relation import Relation, Term, substituted
from auditflow.xbrl.amounts import ONE, ZERO, rounded, step
from auditflow.xbrl.values import Decimals, Fact

QUOTIENTS = Context(prec=15)
HALF = Decimal("0.5")
_CENT = Decimal("0.01")
_FINEST = 6  # a finer `decimals` means "exact"
_POWERS = {factor.factor.adjusted() for factor in FACTORS if factor.kind == "scale"}


@lru_cache(maxsize=64)
def _stated_step(decimals: Decimals) -> Decimal:
    return step(decimals)


def last_digit(amount: Decimal) -> Decimal:
    """The place of the last digit that is not zero: 100 for 4,500."""
    return ONE.scaleb(amount.normalize().as_tuple().exponent)  # type: ignore[arg-type]


def precision(fact: Fact) -> Decimal:
    """Filers tag rounded figures as exact, so those are taken as good to their last digit."""
    if fact.decimals <= _FINEST:
        return _stated_step(fact.decimals)
    if not fact.value:
        return ZERO
    is_fraction = abs(fact.value) <= 1 or "/" in (fact.unit or "")
    if "/" in (fact.unit or "") and abs(fact.value) >= _CENT:
        return _CENT
    return min(last_digit(fact.value), _CENT if is_fraction else ONE)


def is_coarser(fact: Fact, relation: Relation) -> bool:
    """Whether a sum's other figures are all given more precisely."""
    others = [other.decimals for other in relation.facts if other.value and other.id != fact.id]
    return not relation.per and fact.decimals < min(others, default=fact.decimals) <= _FINEST


def allowance(total: Fact, terms: Iterable[Term]) -> Decimal:
    return HALF * sum((abs(w) * precision(f) for w, f in terms if f.value), precision(total))


def quotient(total: Fact, above: Iterable[Term], below: Fact) -> Relation:
    """`total` = the terms `above`, divided by `below`, within the rounding of all three."""
    terms = tuple(above)
    amount = abs(sum((weight * fact.amount for weight, fact in terms), ZERO))
    rounding = sum((precision(fact) for _, fact in terms), ZERO)
    share = QUOTIENTS.divide(precision(below), abs(below.amount))
    # A figure at the wrong scale can be smaller than its own rounding, and must not excuse itself.
    spread = abs(total.amount) * min(share, Decimal("0.5"))
    spread += min(QUOTIENTS.divide(rounding, abs(below.amount)), abs(total.amount) or amount)
    unit = precision(total) or _CENT
    decimals = 2 - unit.adjusted()
    slack = math.ceil(HALF * (unit + spread) / step(decimals))
    divided = tuple(Term(QUOTIENTS.divide(weight, below.amount), fact) for weight, fact in terms)
    return Relation("identity", total, "=", divided, decimals, slack, per=(Term(ONE, below),))


class Slip(NamedTuple):
    """A value for one of a tie's figures that closes it."""

    fact: Fact
    value: Decimal
    kind: Kind  # `value` where no slip of sign, scale or swapped digits would give it
    surprise: float = 0.0  # log odds against some slip closing such a gap by chance


def slips(relation: Relation) -> list[Slip]:
    """The slips that would close an equation that fails, the least likely by chance first."""
    found = _in_quotient(relation) if relation.per else _in_sum(relation)
    return sorted(found, key=lambda slip: -slip.surprise)


def closing_values(relation: Relation) -> Iterator[Slip]:
    """For each figure, the value that would close the equation if it alone were wrong."""
    if not relation.per:
        miss = gap(relation)
        for fact, weight in coefficients(relation).items():
            yield Slip(fact, fact.amount - QUOTIENTS.divide(ONE, weight) * miss, "value")
        return
    total, computed = relation.total, relation.computed
    yield Slip(total, rounded(computed, min(total.decimals, relation.decimals - 2)), "value")
    if total.amount and computed and len(relation.terms) == len(relation.per) == 1:
        factor = QUOTIENTS.divide(total.amount, computed)
        for (_, fact), power in ((relation.terms[0], 1), (relation.per[0], -1)):
            value = fact.amount * QUOTIENTS.power(factor, power)
            yield Slip(fact, rounded(value, min(fact.decimals, 2)), "value")


def _in_sum(relation: Relation) -> Iterator[Slip]:
    miss, room = gap(relation), relation.tolerance
    weights = {fact: w for fact, w in coefficients(relation).items() if fact.value}
    sizes = Counter(abs(term.fact.amount) for term in relation.terms)
    may_be_swap = _is_near_nines(abs(miss), room)
    for fact, weight in weights.items():
        if abs(weight) != 1:
            continue
        closing = fact.amount - weight * miss
        for kind, value in _slips_near(fact, closing, may_be_swap):
            if (rest := abs(value - closing)) <= room:
                unit = min(last_digit(value if f is fact else f.amount) for f in weights)
                size = min(abs(miss), abs(value) * (1 if kind == "scale" else 2))
                odds = size / (2 * rest + unit) / max(1, len(weights) - 1)
                # With two equal parts, a subtotal that is counted again looks like a wrong sign.
                is_twin = kind == "sign" and sizes[abs(fact.amount)] > 1 and fact != relation.total
                yield Slip(fact, value, kind, min(math.log(odds), 2) if is_twin else math.log(odds))


def _slips_near(fact: Fact, closing: Decimal, may_be_swap: bool) -> Iterator[tuple[Kind, Decimal]]:
    amount = fact.amount
    if (amount < 0) != (closing < 0):
        yield "sign", -amount
    elif closing:
        power = round(math.log10(QUOTIENTS.divide(closing, amount)))
        if power in _POWERS:
            yield "scale", amount.scaleb(power)
        if may_be_swap and abs(power) <= 1:
            swaps = (swap.value for swap in transpositions(fact))
            if nearest := min(swaps, key=lambda value: abs(value - closing), default=None):
                yield "transposition", nearest


def _is_near_nines(miss: Decimal, room: Decimal) -> bool:
    """Swapping two neighbouring digits changes a number by 9, 18 ... or 81, at some scale."""
    places = (miss.adjusted() - 1, miss.adjusted())
    return any(abs(miss.remainder_near(Decimal(9).scaleb(place))) <= room for place in places)


def _in_quotient(relation: Relation) -> Iterator[Slip]:
    size = max(abs(gap(relation)), _CENT**3)
    for closing in closing_values(relation):
        fact = closing.fact
        for kind, value in _slips_near(fact, closing.value, True) if fact.value else ():
            closed = substituted(relation, [fact._replace(value=value)])
            meant = abs(closed.total.amount)
            near = precision(closed.total) + (meant / 50 if kind != "transposition" else 0)
            if meant and (closed.holds or closed.difference <= near):
                unit = 2 * closed.difference + precision(closed.total)
                odds = (size if kind == "transposition" else 2 * meant) / unit
                yield Slip(fact, value, kind, math.log(odds))
