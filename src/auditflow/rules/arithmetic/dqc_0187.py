"""DQC 0187: property, plant and equipment adds up."""

from collections.abc import Iterator
from functools import partial

from auditflow.environment import Environment
from auditflow.rules.arithmetic.identities import Identity
from auditflow.rules.arithmetic.queries import (
    ONE,
    added,
    excused,
    gaap,
    in_tables,
    judged,
    on_members,
    without,
)
from auditflow.rules.model import Check, Relation, Rule, dqc
from auditflow.rules.wording import gap, quoted, reported
from auditflow.xbrl.amounts import differ, grouped, weighted_sum
from auditflow.xbrl.values import CALCULATION, Fact

_PROPERTY = "PropertyPlantAndEquipment"
_GROSS = gaap(f"{_PROPERTY}Gross")
_TYPES, _UTILITIES = gaap(f"{_PROPERTY}ByTypeAxis"), "us-gaap:PublicUtilityAxis"
_DEPRECIATION = f"AccumulatedDepreciationDepletionAndAmortization{_PROPERTY}"
_NET = Identity(dqc("0187", 10174), f"{_PROPERTY}Gross", (f"{_PROPERTY}Net", _DEPRECIATION))
_LEASED = _PROPERTY + "AndFinanceLeaseRightOfUseAsset{}AccumulatedDepreciationAndAmortization"
_NET_WITH_LEASES = Identity(
    dqc("0187", 10175), _LEASED.format("Before"), (_LEASED.format("After"), _LEASED.format(""))
)


def sweep(env: Environment) -> Iterator[Check]:
    for total in env.numbers_of(_GROSS):
        yield from _by_type(env, total)
        yield from _by_utility(env, total)
    for check in _NET.checks(env):
        if check.outcome == "violation" and check.relation and _reconciled(env, check.relation):
            check = excused(check, "the calculation of the net amount has further lines")
        yield check
    yield from _NET_WITH_LEASES.checks(env)
    yield from _minerals(env)


def _by_type(env: Environment, total: Fact) -> Iterator[Check]:
    for cube in env.cubes:
        if _GROSS in cube.primary_items and _TYPES in cube.axes and not total.member(_TYPES):
            shown = in_tables(env, cube.role, env.breakdown(total))
            if parts := on_members(total, shown, cube.axes[_TYPES]):
                relation = Relation("dimension", total, ">=", added(parts))
                message = partial(_excess, env, relation, _TYPES)
                yield judged(
                    dqc("0187", 10173), relation, message, statement=cube.role, axis=_TYPES
                )


def _by_utility(env: Environment, total: Fact) -> Iterator[Check]:
    on_axis = (f for f in env.breakdown(total) if f.member(_UTILITIES) and not f.is_nil)
    if parts := [f for f in on_axis if without(f.dimensions, _UTILITIES) == total.dimensions]:
        relation = Relation("identity", total, ">=", added(parts))
        yield judged(dqc("0187", 10176), relation, partial(_excess, env, relation, _UTILITIES))


def _excess(env: Environment, relation: Relation, axis: str) -> str:
    return (
        f"{reported(env, relation.total)}, which is {gap(relation)} than the sum of its members on "
        f"{quoted(env, axis)}, {grouped(relation.computed)}. Check each member's value, and that a "
        "subtotal is the parent of the members in it."
    )


def _reconciled(env: Environment, relation: Relation) -> bool:
    """The DQC allows one more unit of precision for each unit of the net amount's other lines."""
    lines = {arc.target for arc in env.graph.children(CALCULATION, gaap(f"{_PROPERTY}Net"))}
    signs = {"debit": ONE, "credit": -ONE}
    others = weighted_sum(
        (signs[concept.balance], fact.amount)
        for line in lines - {_GROSS, gaap(_DEPRECIATION)}
        if (concept := env.concept(line)) and concept.balance
        for fact in env.aligned(relation.total, line)
    )
    slack = relation.slack + int(others.copy_abs())
    return _GROSS in lines and not differ(
        relation.total.amount, relation.computed, relation.decimals, slack
    )


def _minerals(env: Environment) -> Iterator[Check]:
    for net in env.numbers_of(gaap("MineralPropertiesNet")):
        names = gaap("MineralPropertiesGross"), gaap("MineralRights")
        if gross := [fact for name in names for fact in env.aligned(net, name)[:1]]:
            relation = Relation("identity", net, "<=", added(gross))
            yield judged(dqc("0187", 10179), relation, partial(_above_cost, env, relation))


def _above_cost(env: Environment, relation: Relation) -> str:
    return (
        f"{reported(env, relation.total)}, which is {gap(relation)} than the gross mineral "
        f"properties and rights, {grouped(relation.computed)}. Depletion can only lower the "
        "amount: check the values, and that the gross and net tags are not swapped."
    )


RULE = Rule(
    number="0187",
    title="Property, plant and equipment",
    description=(
        "Gross property must be at least the sum of its types (10173) and of its utilities "
        "(10176), with no allowance for rounding. It must equal the net amount plus accumulated "
        "depreciation, without finance leases (10174) or with them (10175), to within two units "
        "of precision. Net mineral properties must not exceed the gross ones plus mineral rights "
        "(10179)."
    ),
    sweep=sweep,
    idle="no gross amount of property is given beside its parts",
    relies_on=("tables",),
)
