"""The tie-out as evidence for repairs: the ties that hold, and those that fail."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.relation import substituted
from auditflow.rules.model import Check
from auditflow.rules.tieout.discrepancies import FAINT, discrepancies
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.selection import figures, upheld
from auditflow.rules.tieout.sums import NEVER_HOLDS, is_telling
from auditflow.rules.tieout.ties import tested
from auditflow.rules.tieout.ties.repeats import TWO_LINES
from auditflow.xbrl.values import Fact

_MEANT = -2.0  # log odds, above which a tie that holds was meant to


def tie_key(check: Check) -> Hashable:
    """Equal for one tie before and after a repair, whichever figure it is reported on."""
    subject = check.relation.total if check.relation else check.fact
    if subject is None:
        return check.case
    return check.case.code, aspects(subject), check.case.statement, check.case.axis


class Ties:
    def __init__(self, env: Environment) -> None:
        self._env = env
        self.upheld = upheld(env)

    @cached_property
    def holding(self) -> list[Check]:
        """The equations that a repair may not break."""
        checks = self._checks("consistent")
        return self._env.remember("ties that hold", lambda: list(filter(_is_meant, checks)))

    def broken(self, after: "Ties", revalued: Sequence[Fact]) -> Check | None:
        """A tie that holds here, and not in a copy where these facts have new values.

        A tie that is inferred from the figures is not found again once it fails, so it is also
        tested as it stands. It may be found again with other signs, and then it holds.
        """
        failing = after.failing_keys - self.failing_keys
        for tie in self.holding_on({fact.concept for fact in revalued}):
            is_open = tie.relation and not substituted(tie.relation, revalued).holds
            if tie.relation and is_open and figures(tie.relation) not in after.sums_that_hold:
                return tie
        # Two roll-forwards to one balance share a key, and only one of them may fail.
        for tie in (tie for tie in self.holding if tie_key(tie) in failing) if failing else ():
            if tie.relation and figures(tie.relation) not in after.sums_that_hold:
                return tie
        return None

    def holding_on(self, concepts: Collection[str]) -> Iterator[Check]:
        for check in self.holding:
            if check.relation and any(fact.concept in concepts for fact in check.relation.facts):
                yield check

    @cached_property
    def sums_that_hold(self) -> set[Hashable]:
        return {figures(check.relation) for check in self._checks("consistent") if check.relation}

    @cached_property
    def failing(self) -> list[Check]:
        """Findings or not."""
        found = (each for each in discrepancies(self._env) if each.log_odds > FAINT)
        return [check for each in found for check in each.checks]

    @cached_property
    def failing_keys(self) -> set[Hashable]:
        checks = (check for each in discrepancies(self._env) for check in each.checks)
        return set(map(tie_key, checks))

    def _checks(self, outcome: str) -> Iterator[Check]:
        runs = tested(self._env).values()
        return (check for run in runs for check in run.checks if check.outcome == outcome)


def _is_meant(check: Check) -> bool:
    # Two lines that are merely equal, as basic and diluted are, go wrong together.
    if TWO_LINES in check.indicators or check.relation is None or check.relation.comparison != "=":
        return False
    total, terms = check.relation.total, check.relation.terms
    odds = 1000 if NEVER_HOLDS in check.indicators else 100
    is_no_chance = not check.relation.per and bool(terms[1:]) and is_telling(total, terms, odds)
    return log_odds(check.indicators) > _MEANT or is_no_chance


class NoTies(Ties):
    """For a quick audit of other rules, where finding the ties would take most of the time."""

    def __init__(self, env: Environment) -> None:
        self._env, self.upheld = env, []
        self.holding, self.failing, self.failing_keys = [], [], set()
