"""The ways in which a number is mistyped."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.results.causes import Kind
from auditflow.xbrl.values import INF, Fact

_DIGITS = "0123456789"


class Correction(NamedTuple):
    kind: Kind
    rarity: float
    value: Decimal  # what was meant


# Mistakes that multiply a value, and so can run through a whole line. A slip's value is the factor.
SIGN = Correction("sign", 2.0, Decimal(-1))
FACTORS = (
    SIGN,
    *(Correction("scale", 3.0, Decimal(1).scaleb(power)) for power in (3, -3, 6, -6)),
    *(Correction("scale", 4.0, Decimal(1).scaleb(power)) for power in (1, -1, 2, -2, 9, -9)),
)


def typing_errors(fact: Fact) -> Iterator[Correction]:
    """What the value may have been before one slip of the hand, likeliest kinds first."""
    exponent = int(fact.amount.normalize().as_tuple().exponent)
    place = min(exponent, 0 if fact.decimals == INF else -int(fact.decimals))
    typed = str(int(abs(fact.amount).scaleb(-place)))

    def slips(kind: Kind, rarity: float, texts: list[str]) -> Iterator[Correction]:
        for text in texts:
            if text and int(text) != int(typed):
                yield Correction(kind, rarity, Decimal(text).scaleb(place).copy_sign(fact.amount))

    # A leading zero may have been swapped to the front, or typed for another digit.
    padded = f"0{typed}"
    places = range(len(padded))
    swapped = [f"{padded[:n]}{padded[n + 1]}{padded[n]}{padded[n + 2 :]}" for n in places[:-1]]
    yield from slips("transposition", 4.0, swapped[1:])
    yield from slips("transposition", 5.5, swapped[:1])
    yield from slips(
        "digit", 6.0, [padded[:n] + digit + padded[n + 1 :] for n in places for digit in _DIGITS]
    )
    extra = [typed[:n] + typed[n + 1 :] for n in places]
    dropped = [typed[:n] + digit + typed[n:] for n in places for digit in _DIGITS]
    yield from slips("digit", 7.0, extra + dropped)


def error_between(fact: Fact, value: Decimal) -> Correction | None:
    multiples = (slip._replace(value=fact.amount * slip.value) for slip in FACTORS)
    return next((s for s in (*multiples, *typing_errors(fact)) if s.value == value), None)
