"""A shape of rule: some concepts must not be tagged with an axis, or with some of its members."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check
from auditflow.rules.structure.checks import as_far_as_possible, fault
from auditflow.rules.structure.lists import Listed
from auditflow.rules.structure.queries import facts_on
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import Fact


class Pairing(NamedTuple):
    assertion: Assertion
    concepts: Listed
    axis: str
    members: Listed | None  # None: every member
    why: str  # goes on from `... on "Common stock", but`
    excused: Callable[[Environment, Fact], bool] = lambda env, fact: False


def check_pairings(env: Environment, pairings: Iterable[Pairing]) -> Iterator[Check]:
    return as_far_as_possible(
        _check(env, pairing, fact)
        for pairing in pairings
        for fact in facts_on(env, pairing.axis)
        if not fact.is_nil
    )


def _check(env: Environment, pairing: Pairing, fact: Fact) -> Iterator[Check]:
    axis, member = pairing.axis, fact.member(pairing.axis) or ""
    among = pairing.members.path(env, member) if pairing.members else ()
    if among is None:
        return
    listed = None if pairing.excused(env, fact) else pairing.concepts.path(env, fact.concept)
    if listed is None:
        yield pairing.assertion.check("consistent", fact, axis=axis)
    else:
        problem = f"on {quoted(env, member)}, but {pairing.why}"
        yield fault(env, pairing.assertion, fact, problem, axis=axis, path=(*listed, *among))
