"""For rule 0118: the value of a line that a statement gives only by member."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import ONE, in_tables, on_members, plus, without
from auditflow.xbrl.amounts import weighted_sum
from auditflow.xbrl.cubes import Axis
from auditflow.xbrl.values import Fact, local_name

_NOT_ADDED = frozenset({"LegalEntityAxis", "StatementScenarioAxis"})
_RELATED_PARTY = "us-gaap:RelatedPartyTransactionsByRelatedPartyAxis", "us-gaap:RelatedPartyMember"
_COUNTERPARTIES = "srt:CounterpartyNameAxis"


def member_sum(env: Environment, total: Fact, concept: str, role: str) -> list[Fact]:
    """The line's facts below the total's column. Of several breakdowns, the largest."""
    facts = in_tables(env, role, (f for f in env.breakdown(total, concept) if not f.is_nil))
    for depth in (1, 2) if facts else ():
        used = _axes_used(env, concept, role, depth)
        names = used - _axes_used(env, total.concept, role, depth - 1)
        if sums := list(filter(None, _breakdowns(env, total, facts, names, role, depth))):
            return max(sums, key=lambda parts: weighted_sum((ONE, f.amount) for f in parts))
    return []


def _axes_used(env: Environment, concept: str, role: str, depth: int) -> set[str]:
    """Of the concept's facts that have `depth` axes, in any period."""
    facts = (fact for fact in env.numbers_of(concept) if len(fact.dimensions) == depth)
    return {axis for fact in in_tables(env, role, facts) for axis, _ in fact.dimensions}


def _breakdowns(
    env: Environment, total: Fact, facts: list[Fact], names: set[str], role: str, depth: int
) -> Iterator[list[Fact]]:
    known = {name: axis for cube in env.cubes_in(role) for name, axis in cube.axes.items()}
    axes = [known[name] for name in sorted(names & known.keys())]
    additive = [axis for axis in axes if local_name(axis.name) not in _NOT_ADDED]
    if depth == 1 or len(axes) < 2 or (len(axes) == 2 and additive != axes):
        for axis in additive:
            yield on_members(total, facts, axis) + _counterparties(total, facts, axis)
    elif not total.dimensions:
        for position, first in enumerate(axes):
            yield from (on_members(total, facts, first, second) for second in axes[position + 1 :])


def _counterparties(total: Fact, facts: list[Fact], axis: Axis) -> list[Fact]:
    """Related parties that are given one by one, with no subtotal."""
    name, member = _RELATED_PARTY
    if axis.name != name or axis.ancestors(member):
        return []
    column = plus(total.dimensions, name, member)
    if any(fact.dimensions == column for fact in facts):
        return []
    return [fact for fact in facts if without(fact.dimensions, _COUNTERPARTIES) == column]
