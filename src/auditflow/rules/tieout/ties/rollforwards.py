"""Balances from the start of a period to its end."""

import re
from collections import Counter
from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.environment.tables import Table, tables
from auditflow.rules.kit import Conditions
from auditflow.rules.tieout.family import structural, tie_rule
from auditflow.rules.tieout.movements import Roll, roll_forwards
from auditflow.rules.tieout.sums import Sum, conditions

RULE = tie_rule(
    "TIE-ROLLFORWARD", "Roll-forwards", idle="no table has an opening and a closing balance"
)

ROLLED = structural(
    "rolled", -0.5, "The table rolls this balance forward, though it may not tag every movement."
)
EVERY_MOVEMENT = structural("every_movement", 2.0, "Every line between the balances has a value.")
AWARDS = structural("awards", 1.5, "A table of awards lists all of their movements.")
NO_MOVEMENT = structural("no_movement", -1.0, "No movement is tagged in this column.")
FEW_MOVEMENTS = structural(
    "few_movements", -2.0, "The period has few movements, so the table may not print it."
)
_AWARDS = re.compile("(Outstanding|Nonvested)Number|NumberOfOutstanding")


@RULE.assertion(1)
def balances_roll_forward(env: Environment) -> Conditions:
    """An opening balance and its movements must give the closing balance: for equity by component,
    cash, awards, allowances, goodwill and any other roll-forward."""
    sums = (found for table in tables(env).values() for found in _sums(env, table))
    text = "{reported}, but its opening balance and movements give {computed}."
    return conditions(env, sums, text)


def _sums(env: Environment, table: Table) -> Iterator[Sum]:
    for number, (concept, roll_forward, rolls) in enumerate(roll_forwards(env, table)):
        by_unit: dict[str | None, list[Roll]] = {}
        for roll in rolls:
            if "/" not in (roll.column.unit or ""):  # weighted averages do not add up
                by_unit.setdefault(roll.column.unit, []).append(roll)
        for own in by_unit.values():
            signs = roll_forward.signs(own)
            moves: Counter[object] = Counter()
            for roll in own:
                moves[roll.column.period] += len(roll.movements)
            for roll in own:
                terms = roll_forward.terms(roll, signs[roll.column.dimensions])
                is_thin = 3 * moves[roll.column.period] < max(moves.values())
                is_of_awards = _AWARDS.search(concept) and roll.opening.concept == concept
                indicators = (
                    ROLLED,
                    None if terms[1:] else NO_MOVEMENT,
                    EVERY_MOVEMENT if roll_forward.is_complete(roll) else None,
                    AWARDS if is_of_awards and terms[2:] else None,
                    FEW_MOVEMENTS if is_thin else None,
                )
                parts = frozenset(fact.concept for _, fact in terms[1:] if fact.value)
                is_required = bool(parts) and not is_thin
                yield Sum(
                    roll.closing, terms, table, (concept, number), parts, indicators, is_required
                )
