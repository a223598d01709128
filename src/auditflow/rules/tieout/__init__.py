"""The tie-out: each number against another place that implies it. docs/tieout.md describes it.

A module of `ties/` with a `RULE` is all that it takes to add a kind of tie.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from auditflow.environment import Environment
from auditflow.errors import UndecidedError
from auditflow.rules.kit import Rule
from auditflow.rules.model import Check
from auditflow.rules.tieout.discrepancies import FAINT, discrepancies
from auditflow.rules.tieout.ties import history, tested, tie_rules

_NOT_MEANT = "the tie fails, but very likely it was never meant to hold"


def rules() -> Iterator[Rule]:
    for rule in tie_rules():
        sweep = partial(_checks, rule)
        yield replace(rule, description=rule.requirement, assertions=[], sweep=sweep)


def _checks(rule: Rule, env: Environment) -> Iterator[Check]:
    """A tie that fails is put on the figure that the evidence of all the ties points to."""
    run = tested(env)[rule.number]
    yield from (check for check in run.checks if check.outcome != "violation")
    for discrepancy in discrepancies(env):
        own = (check for check in discrepancy.checks if check.case.rule == rule.number)
        # What was filed before was meant to stand, so a change is shown however well explained.
        if discrepancy.log_odds > FAINT or rule is history.RULE:
            yield from own
        else:
            yield from (Check(check.case, "skipped", _NOT_MEANT) for check in own)
    if run.obstacle:
        raise UndecidedError(run.obstacle.reason)
