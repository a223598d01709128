from auditflow.environment import Environment
from auditflow.environment.members import on_members
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.years import is_since
from auditflow.rules.kit import Conditions, compare
from auditflow.rules.kit.shapes import Identity
from auditflow.xbrl.amounts import ONE, weighted_sum
from auditflow.xbrl.values import CALCULATION, Fact, concepts, without_axes

RULE = dqc_rule(
    "0187",
    "Property, plant and equipment",
    kind="sum",
    idle="no gross amount of property is given beside its parts",
    relies_on=("tables",),
)

_PROPERTY = "us-gaap:PropertyPlantAndEquipment"
_GROSS, _NET = f"{_PROPERTY}Gross", f"{_PROPERTY}Net"
_TYPES, _UTILITIES = f"{_PROPERTY}ByTypeAxis", "us-gaap:PublicUtilityAxis"
_DEPRECIATION = "us-gaap:AccumulatedDepreciationDepletionAndAmortizationPropertyPlantAndEquipment"
_LEASED = _PROPERTY + "AndFinanceLeaseRightOfUseAsset{}AccumulatedDepreciationAndAmortization"
_GROSS_FROM_NET = Identity(10174, _GROSS, f"{_NET} {_DEPRECIATION}")
_EXCESS = (
    "{reported}, which is {gap} than the sum of its members on {axis:label}, {computed}. Check "
    "each member's value, and that a subtotal is the parent of the members in it."
)


@RULE.assertion(each=_GROSS_FROM_NET.subjects)
def members_within_gross(env: Environment, total: Fact) -> Conditions:
    """Gross property must be at least the sum of its types (10173) and of its utilities (10176),
    with no allowance for rounding. From the 2026 taxonomy on, the types may be two units of the
    total's precision over."""
    facts = env.breakdown(total)
    for cube in env.cubes:
        is_by_type = (
            _GROSS in cube.primary_items and _TYPES in cube.axes and not total.member(_TYPES)
        )
        if is_by_type and (
            parts := on_members(total, env.in_tables(cube.role, facts), cube.axes[_TYPES])
        ):
            relation = Relation("dimension", total, ">=", added(parts))
            if is_since(env, 2026):
                # A single member's precision counts too. A sum has none of its own.
                decimals = total.decimals if parts[1:] else coarsest(total, *parts)
                relation = relation._replace(decimals=decimals, slack=2)
            yield compare(relation, _EXCESS, axis=_TYPES).numbered(10173).at(cube.role, _TYPES)
    on_utilities = (fact for fact in facts if fact.member(_UTILITIES) and not fact.is_nil)
    if parts := [
        f for f in on_utilities if without_axes(f.dimensions, _UTILITIES) == total.dimensions
    ]:
        relation = Relation("identity", total, ">=", added(parts))
        yield compare(relation, _EXCESS, axis=_UTILITIES).numbered(10176)


@RULE.assertion(10174, each=_GROSS_FROM_NET.subjects)
def gross_is_net_plus_depreciation(env: Environment, total: Fact) -> Conditions:
    """It must equal the net amount plus accumulated depreciation, to within two units of precision
    (10174)."""
    lines = {arc.target for arc in env.graph.children(CALCULATION, _NET)}
    others = weighted_sum(
        (ONE if concept.balance == "debit" else -ONE, fact.amount)
        for line in lines - {_GROSS, _DEPRECIATION}
        if (concept := env.concept(line)) and concept.balance
        for fact in env.aligned(total, line)
    )
    for condition in _GROSS_FROM_NET.test(env, total):
        assert condition.relation
        # The DQC allows one more unit of precision for each unit of the net amount's other lines.
        loose = condition.relation._replace(slack=2 + int(others.copy_abs()))
        reason = "the calculation of the net amount has further lines"
        yield condition.excused_if(_GROSS in lines and loose.holds, reason)


RULE.table(
    "So must the amounts that include finance leases (10175).",
    Identity(10175, _LEASED.format("Before"), f"{_LEASED} {_LEASED}".format("After", "")),
)


@RULE.assertion(10179)
def net_minerals_within_gross(env: Environment) -> Conditions:
    """Net mineral properties must not exceed the gross ones plus mineral rights (10179)."""
    for net in env.numbers_of("us-gaap:MineralPropertiesNet"):
        if gross := env.lines_beside(net, *concepts("MineralPropertiesGross MineralRights")):
            yield compare(
                Relation("identity", net, "<=", added(gross)),
                "{reported}, which is {gap} than the gross mineral properties and rights, "
                "{computed}. Depletion can only lower the amount: check the values, and that the "
                "gross and net tags are not swapped.",
            )
