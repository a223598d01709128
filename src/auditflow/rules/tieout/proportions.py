"""Comparing figures by their size, and finding the scale at which they would be alike."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from auditflow.rules.tieout.arithmetic import QUOTIENTS
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import Fact


def size(fact: Fact) -> Decimal:
    return abs(fact.amount)


def ratio(fact: Fact, other: Fact) -> Decimal:
    return QUOTIENTS.divide(size(fact), size(other))


def is_within(ratio: Decimal, factor: Decimal | int) -> bool:
    return ratio <= factor and ratio * factor >= 1


def nearest(fact: Fact, others: Sequence[Fact]) -> Fact | None:
    """By their ratio."""
    own = size(fact)
    below = max((other for other in others if size(other) <= own), key=size, default=None)
    above = min((other for other in others if size(other) > own), key=size, default=None)
    if below and above:
        return below if own * own <= size(below) * size(above) else above
    return below or above


def largest(facts: Iterable[Fact]) -> Decimal:
    """The third largest, so that a wrong figure or two cannot set the standard. Zero among few."""
    sizes = sorted(set(map(size, facts)), reverse=True)
    return sizes[2] if sizes[5:] else ZERO


def has_same_digits(fact: Fact, other: Fact) -> bool:
    """At another scale. One or two digits count only where the scales are far apart."""
    if size(fact).adjusted() == size(other).adjusted():
        return False
    digits, others = (size(each).normalize().as_tuple().digits for each in (fact, other))
    return digits == others and (len(digits) > 2 or not is_within(ratio(fact, other), 50))


def rescaled(fact: Fact, like: Fact) -> Decimal | None:
    """The figure at the scale that would make it like the other, if there is one."""
    if has_same_digits(fact, like):
        return like.amount.copy_sign(fact.amount)
    powers = (p for p in (-9, -6, -3, 3, 6, 9) if is_within(ratio(fact, like).scaleb(p), 3))
    return next((fact.amount.scaleb(power) for power in powers), None)
