"""What every kind of tie is declared with."""

import tomllib
from collections.abc import Iterable
from functools import cache, partial
from importlib import resources

from auditflow.rules.kit import Family, Rule
from auditflow.rules.model import Indicator

TIEOUT = Family("tieout", is_evidence=True)

tie_rule = partial(Rule, family=TIEOUT)
structural = partial(Indicator, "structure")
numerical = partial(Indicator, "numbers")


def weight(indicator: Indicator) -> float:
    """In log odds that a number is wrong. One that the fit never met keeps its prior."""
    return _fitted().get(indicator.name, indicator.prior)


def log_odds(indicators: Iterable[Indicator]) -> float:
    return round(sum(map(weight, indicators)), 6)


@cache
def _fitted() -> dict[str, float]:
    return tomllib.loads((resources.files(__package__) / "weights.toml").read_text("utf-8"))
