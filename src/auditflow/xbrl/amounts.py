"""Exact arithmetic on amounts, whatever the caller's decimal context."""

from collections.abc import Iterable
from decimal import ROUND_HALF_EVEN, Context, Decimal

from auditflow.xbrl.values import INF, Decimals

# The loader keeps digits and `decimals` within this many places of the point. Real filings have
# decimals="128".
MAX_PLACES = 200
EXACT = Context(prec=5 * MAX_PLACES, rounding=ROUND_HALF_EVEN)
ZERO, ONE = Decimal(0), Decimal(1)


def step(decimals: Decimals) -> Decimal:
    """The smallest change that a value at this precision can show."""
    return ZERO if decimals == INF else Decimal(1).scaleb(-int(decimals))


def rounded(amount: Decimal, decimals: Decimals) -> Decimal:
    return amount if decimals == INF else EXACT.quantize(amount, step(decimals))


def weighted_sum(terms: Iterable[tuple[Decimal, Decimal]]) -> Decimal:
    total = ZERO
    for weight, amount in terms:
        total = EXACT.fma(weight, amount, total)
    return total


def distance(left: Decimal, right: Decimal) -> Decimal:
    return EXACT.subtract(left, right).copy_abs()


def differ(left: Decimal, right: Decimal, decimals: Decimals, slack: int) -> bool:
    """Whether two amounts, both rounded to `decimals`, are more than `slack` steps apart."""
    return distance(rounded(left, decimals), rounded(right, decimals)) > slack * step(decimals)


def interval(amount: Decimal, decimals: Decimals) -> tuple[Decimal, Decimal]:
    """Every true value that could have been reported as `amount`."""
    half = step(decimals) / 2
    return EXACT.subtract(amount, half), EXACT.add(amount, half)


def plain(amount: Decimal) -> str:
    """As stored and exchanged: no exponent, no trailing zeros, no minus zero."""
    return f"{EXACT.normalize(amount):f}" if amount else "0"


def grouped(amount: Decimal | str) -> str:
    """As an accountant reads it: -1,234.5."""
    return f"{Decimal(plain(Decimal(amount))):,f}"


def decimals_text(decimals: Decimals) -> str:
    return "INF" if decimals == INF else str(int(decimals))
