"""What rules 0118 and 0126 share: which of a statement's totals they foot, and their message."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from auditflow.environment import Environment
from auditflow.rules.kit import Condition, Conditions, skip
from auditflow.xbrl.values import Decimals, Fact

WRONG_TOTAL = (
    "{reported}, which is {gap} than the sum of its lines, {computed}. Check each line's value and "
    "sign, and that the calculation lists every line once."
)
NO_LINES = "none of the total's lines has a value"


def usual_precision(facts: Iterable[Fact]) -> Decimals | None:
    """The most frequent; of equally frequent ones, the coarser."""
    counts = Counter(fact.decimals for fact in facts)
    return max(counts, key=lambda decimals: (counts[decimals], -decimals), default=None)


def current_totals(
    env: Environment,
    role: str,
    totals: Mapping[str, Iterable[Fact]],
    precision: Decimals | None,
    foot: Callable[[Fact], Condition],
) -> Conditions:
    """`totals` has the facts of each concept that has a calculation in the role."""
    for concept, facts in totals.items():
        if not (current := [fact for fact in facts if env.is_current(fact.period)]):
            yield skip(concept, "the total has no value for the current period").at(role)
        for total in current:
            if total.decimals == precision:
                yield foot(total)
            else:
                yield skip(total, "the total is not at the statement's precision").at(role)
