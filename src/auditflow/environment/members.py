"""A line's members: those that break a total down, and those that stand in for it."""

from collections.abc import Iterable, Iterator

from auditflow.environment.environment import Environment
from auditflow.environment.relation import added, sum_of
from auditflow.xbrl.cubes import Axis
from auditflow.xbrl.values import Fact, local_name, with_member, without_axes

# By local name: the axes whose members add up to the line on a face statement.
ADDITIVE_AXES = frozenset(
    {
        "FinancialInstrumentAxis",
        "FiniteLivedIntangibleAssetsByMajorClassAxis",
        "InformationByCategoryOfDebtSecurityAxis",
        "LimitedPartnersCapitalAccountByClassAxis",
        "LongtermDebtTypeAxis",
        "PartnerTypeOfPartnersCapitalAccountAxis",
        "ProductOrServiceAxis",
        "PropertyPlantAndEquipmentByTypeAxis",
        "RelatedPartyTransactionsByRelatedPartyAxis",
        "StatementBusinessSegmentsAxis",
        "StatementClassOfStockAxis",
    }
)
_NOT_ADDED = frozenset({"LegalEntityAxis", "StatementScenarioAxis"})
_RELATED_PARTY = "us-gaap:RelatedPartyTransactionsByRelatedPartyAxis", "us-gaap:RelatedPartyMember"
_COUNTERPARTIES = "srt:CounterpartyNameAxis"


def on_members(total: Fact, facts: Iterable[Fact], *axes: Axis) -> list[Fact]:
    """The numbers that break `total` down on the axes, but for those inside a given subtotal."""
    names = [axis.name for axis in axes]
    found: dict[tuple[str, ...], list[Fact]] = {}
    for fact in facts:
        if fact.value is not None and len(fact.dimensions) == len(total.dimensions) + len(axes):
            members = tuple(fact.member(name) or "" for name in names)
            listed = all(m in a.parents for a, m in zip(axes, members, strict=True))
            if listed and without_axes(fact.dimensions, *names) == total.dimensions:
                found.setdefault(members, []).append(fact)
    parts = []
    for members, given in found.items():
        above = [{m, *a.ancestors(m)} for a, m in zip(axes, members, strict=True)]
        if all(len(chain) == 1 for chain in above) or not any(
            other != members and all(m in chain for m, chain in zip(other, above, strict=True))
            for other in found
        ):
            parts += given
    return parts


def in_tables_on(env: Environment, axis: str) -> dict[str, str]:
    """The domains and members that the tables give an axis, each with the first role to do so."""

    def collect() -> dict[str, dict[str, str]]:
        roles: dict[str, dict[str, str]] = {}
        for cube in env.cubes:
            for name, each in cube.axes.items():
                for member in (*each.domains, *each.parents):
                    roles.setdefault(name, {}).setdefault(member, cube.role)
        return roles

    return env.remember_structure("members by axis", collect).get(axis, {})


def member_sum(env: Environment, total: Fact, concept: str, role: str) -> list[Fact]:
    """The line's facts below the total's column. Of several breakdowns, the largest."""
    facts = env.in_tables(role, (f for f in env.breakdown(total, concept) if not f.is_nil))
    for depth in (1, 2) if facts else ():
        used = _axes_used(env, concept, role, depth)
        names = used - _axes_used(env, total.concept, role, depth - 1)
        if sums := list(filter(None, _breakdowns(env, total, facts, names, role, depth))):
            return max(sums, key=lambda parts: sum_of(added(parts)))
    return []


def _axes_used(env: Environment, concept: str, role: str, depth: int) -> set[str]:
    """Of the concept's facts that have `depth` axes, in any period."""
    facts = (fact for fact in env.numbers_of(concept) if len(fact.dimensions) == depth)
    return {axis for fact in env.in_tables(role, facts) for axis in fact.axes}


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
    column = with_member(total.dimensions, name, member)
    if any(fact.dimensions == column for fact in facts):
        return []
    return [fact for fact in facts if without_axes(fact.dimensions, _COUNTERPARTIES) == column]
