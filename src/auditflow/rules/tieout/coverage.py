"""Which numbers are tied."""

from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext

from auditflow.environment import Environment
from auditflow.environment.footing import coefficients
from auditflow.environment.relation import Relation
from auditflow.rules.model import Check
from auditflow.rules.sweep import Sweep
from auditflow.rules.tieout.arithmetic import is_coarser
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.sums import UNCONFIRMED
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.values import Fact

MATERIAL = Decimal("0.1")  # of the number itself


def ties_by_fact(env: Environment, sweeps: Sequence[Sweep]) -> dict[int, list[Check]]:
    """By a fact's id, the ties that hold and would give a finding if it were materially wrong.

    Of a number that is tagged more than once, only the tag in `env.facts` is listed.
    """

    def find() -> dict[int, list[Check]]:
        found: dict[int, list[Check]] = {}
        with localcontext(EXACT):
            for check in (check for swept in ties for check in swept.checks.values()):
                relation = check.relation
                if relation and relation.comparison == "=" and _would_be_upheld(check):
                    for fact in _held(relation):
                        found.setdefault(fact.id, []).append(check)
        return found

    ties = [swept for swept in sweeps if swept.rule.family.is_evidence]
    # The sweeps are kept too, so that no later one gets the id of one of them.
    return env.remember(("tied", *map(id, ties)), lambda: (find(), ties))[0]


def _would_be_upheld(check: Check) -> bool:
    """Whether it holds, and the team would make a finding of any failure, slip or not."""
    is_confirmed = check.outcome == "consistent" and UNCONFIRMED not in check.indicators
    return is_confirmed and log_odds(check.indicators) > 0


def _held(relation: Relation) -> Iterator[Fact]:
    """The figures that could not change materially within what the tie allows."""
    room = 2 * relation.tolerance
    if relation.per:
        if MATERIAL * abs(relation.total.amount) > room:
            yield from relation.facts
        return
    weights = coefficients(relation)
    is_mixed = len({fact.decimals for fact in weights}) > 1
    for fact, weight in weights.items():
        is_held = not fact.value or MATERIAL * abs(weight * fact.amount) > room
        if is_held and not (is_mixed and is_coarser(fact, relation)):
            yield fact
