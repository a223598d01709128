"""Stock splits, after which earlier shares and amounts per share are shown adjusted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from auditflow.environment import Environment
from auditflow.rules.tieout.earlier.comparisons import Comparison, against, own_numbers
from auditflow.xbrl.amounts import ONE, rounded
from auditflow.xbrl.values import Fact

_ENOUGH = 3  # signs of one split, of which its tagged ratio may be one
_MAX_RATIOS = 5
_PLACES = 12


def adjusted(env: Environment, comparisons: Sequence[Comparison]) -> list[Comparison]:
    """Numbers from a filing that precedes a split are compared as the split leaves them."""
    changed = [c for c in comparisons if _power(c.fact) and not c.relation.holds]
    ratios = list(_ratios(env, changed))
    by_filing: dict[str, Fraction] = {}
    for sha256 in {c.filing.sha256 for c in changed} if ratios else ():
        own = [c for c in changed if c.filing.sha256 == sha256]
        best = max(ratios, key=lambda ratio: len(_fitting(own, ratio)))
        if _fitting(own, best):
            by_filing[sha256] = best
    revised = {
        c.fact.id: _after(c, by_filing[c.filing.sha256])
        for c in changed
        if c.filing.sha256 in by_filing
    }
    return [revised.get(comparison.fact.id, comparison) for comparison in comparisons]


def described(comparison: Comparison) -> str:
    """Such as `4-for-1`."""
    ratio = Fraction(comparison.split).limit_denominator(10**6) ** _power(comparison.fact)
    return f"{ratio.numerator}-for-{ratio.denominator}"


def _ratios(env: Environment, changed: Sequence[Comparison]) -> Iterator[Fraction]:
    """Shares alone may be at a wrong scale. A split also moves the amounts per share the other
    way, or has its ratio tagged."""
    counts = Counter(filter(None, map(_nearest_ratio, changed)))
    for ratio, _ in counts.most_common(_MAX_RATIOS):
        fitting = _fitting(changed, ratio)
        kinds = {_power(comparison.fact) for comparison in fitting}
        is_tagged = any(
            "StockSplit" in f.concept and Fraction(f.amount) in (ratio, 1 / ratio)
            for f in own_numbers(env)
        )
        if len(kinds) + is_tagged >= 2 and len(fitting) + is_tagged >= _ENOUGH:
            yield ratio


def _nearest_ratio(comparison: Comparison) -> Fraction | None:
    """In twentieths, which covers a 5% stock dividend."""
    now, before = comparison.fact.amount, comparison.relation.constant
    if now * before <= 0:
        return None
    ratio = (Fraction(now) / Fraction(before)) ** _power(comparison.fact)
    size = max(ratio, 1 / ratio)
    size = Fraction(round(size * 20), 20) if size < 3 else Fraction(round(size * 2), 2)
    return None if size == 1 else size if ratio > 1 else 1 / size


def _fitting(changed: Sequence[Comparison], ratio: Fraction) -> list[Comparison]:
    return [comparison for comparison in changed if _after(comparison, ratio).relation.holds]


def _after(comparison: Comparison, ratio: Fraction) -> Comparison:
    factor = ratio ** _power(comparison.fact)
    split = rounded(ONE * factor.numerator / factor.denominator, _PLACES).normalize()
    return against(comparison.fact, comparison.earlier[0], Decimal(split))


def _power(fact: Fact) -> int:
    """Of the ratio, by which a split multiplies the number."""
    unit = (fact.unit or "").lower()
    return 1 if unit == "shares" else -1 if unit.endswith("/shares") else 0
