"""Assertions of one shape: a total equals named lines of the same context."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import added, coarsest, gaap, judged
from auditflow.rules.model import Assertion, Check, Relation
from auditflow.rules.wording import gap, quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import Fact


class Identity(NamedTuple):
    """Checked wherever the total and all its lines, which are us-gaap's, are reported."""

    assertion: Assertion
    total: str
    lines: tuple[str, ...]
    coarsest: bool = False  # compare at the coarsest precision of all, not at the total's

    def checks(self, env: Environment) -> Iterator[Check]:
        for total in env.numbers_of(gaap(self.total)):
            # Only conflicting duplicates give more than one combination.
            for lines in product(*(env.aligned(total, gaap(line)) for line in self.lines)):
                yield equal(env, self.assertion, self._relation(total, lines))

    def _relation(self, total: Fact, lines: Sequence[Fact]) -> Relation:
        decimals = total.decimals
        if self.coarsest:
            decimals = min(5, coarsest(total, *lines))
        elif len(lines) == 1:
            decimals = coarsest(total, *lines)
        return Relation("identity", total, "=", added(lines), decimals, slack=2)


def equal(
    env: Environment, assertion: Assertion, relation: Relation, subject: Fact | None = None
) -> Check:
    return judged(assertion, relation, partial(_unequal, env, relation), subject=subject)


def _unequal(env: Environment, relation: Relation) -> str:
    signs = {True: "plus", False: "less"}
    lines = " ".join(f"{signs[w > 0]} {quoted(env, fact.concept)}" for w, fact in relation.terms)
    return (
        f"{reported(env, relation.total)}, which is {gap(relation)} than "
        f"{lines.removeprefix('plus ')}, {grouped(relation.computed)}. The two must be equal: "
        "correct the wrong value or sign, or retag a line that does not mean what its concept does."
    )
