"""Data entry errors: a wrong sign, a wrong scale, or a mistyped digit."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.values import INF, Fact

Kind: TypeAlias = Literal["sign", "scale", "transposition", "digit", "value"]

_DIGITS = "0123456789"


class Correction(NamedTuple):
    kind: Kind
    rarity: float  # log odds against a filer making just this mistake
    value: Decimal  # the one that was meant


class Factor(NamedTuple):
    """The correction of an error that multiplies a value, and so can run through a whole line."""

    kind: Kind
    rarity: float
    factor: Decimal


SIGN = Factor("sign", 2.0, -ONE)
FACTORS = (
    SIGN,
    *(Factor("scale", 3.0, ONE.scaleb(power)) for power in (3, -3, 6, -6)),
    *(Factor("scale", 4.0, ONE.scaleb(power)) for power in (1, -1, 2, -2, 9, -9)),
)


def typing_errors(fact: Fact) -> Iterator[Correction]:
    """Every value that one typing error would turn into the fact's, likeliest kinds first."""
    typed, _ = _typed(fact)
    padded = f"0{typed}"  # a leading zero may have been typed for another digit
    places = range(len(padded))
    yield from transpositions(fact)
    replaced = [padded[:n] + digit + padded[n + 1 :] for n in places for digit in _DIGITS]
    yield from _corrections(fact, "digit", 6.0, replaced)
    extra = [typed[:n] + typed[n + 1 :] for n in places]
    dropped = [typed[:n] + digit + typed[n:] for n in places for digit in _DIGITS]
    yield from _corrections(fact, "digit", 7.0, extra + dropped)


def transpositions(fact: Fact) -> Iterator[Correction]:
    padded = f"0{_typed(fact)[0]}"  # a zero may have been swapped to the front
    places = range(len(padded) - 1)
    swapped = [f"{padded[:n]}{padded[n + 1]}{padded[n]}{padded[n + 2 :]}" for n in places]
    yield from _corrections(fact, "transposition", 4.0, swapped[1:])
    yield from _corrections(fact, "transposition", 5.5, swapped[:1])


def _typed(fact: Fact) -> tuple[str, int]:
    """The digits as they were typed, and the power of ten of the last."""
    exponent = int(fact.amount.normalize().as_tuple().exponent)
    place = min(exponent, 0 if fact.decimals == INF else -int(fact.decimals))
    return str(int(abs(fact.amount).scaleb(-place))), place


def _corrections(fact: Fact, kind: Kind, rarity: float, texts: list[str]) -> Iterator[Correction]:
    typed, place = _typed(fact)
    for text in texts:
        if text and int(text) != int(typed):
            yield Correction(kind, rarity, Decimal(text).scaleb(place).copy_sign(fact.amount))


def correction_to(fact: Fact, value: Decimal) -> Correction:
    """The likeliest error that would turn `value` into the fact's."""
    multiples = (Correction(kind, rarity, fact.amount * factor) for kind, rarity, factor in FACTORS)
    matches = (c for c in (*multiples, *typing_errors(fact)) if c.value == value)
    return next(matches, Correction("value", 7.0, value))
