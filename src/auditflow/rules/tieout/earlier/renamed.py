"""Lines whose comparatives were filed under another concept."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.history import AsFiled, line_of
from auditflow.rules.tieout.earlier.comparisons import own_numbers
from auditflow.xbrl.values import Fact

_TELLING = 3  # significant digits in all, below which equal amounts are common by chance


class Renaming(NamedTuple):
    fact: Fact
    earlier: AsFiled


def renamings(env: Environment) -> Iterator[Renaming]:
    """One for each concept that is new, and has the amounts of one that is no longer used."""
    history = env.history
    pairs: dict[tuple[str, str], list[Renaming]] = {}
    for fact in own_numbers(env):
        if fact.amount and not history.of(line_of(fact), fact.period):
            same = [e for e in history.with_amount(fact) if not env.facts_of(e.fact.concept)]
            if len(same) == 1:
                found = Renaming(fact, same[0])
                pairs.setdefault((fact.concept, same[0].fact.concept), []).append(found)
    for found_for_pair in pairs.values():
        amounts = {each.fact.amount for each in found_for_pair}
        if sum(map(_digits, amounts)) >= _TELLING:
            yield found_for_pair[0]


def _digits(amount: Decimal) -> int:
    return len(amount.normalize().as_tuple().digits)
