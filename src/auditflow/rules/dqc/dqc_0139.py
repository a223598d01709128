from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.relation import coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.percentages import at_most_percent, bank_ratios, ratios
from auditflow.rules.kit import Conditions, at_most
from auditflow.xbrl.amounts import EXACT, differ
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0139",
    "A bank's regulatory capital",
    kind="bound",
    idle="the filing is not a periodic report, or gives no regulatory capital",
    by_any_fact=True,
)

_CAPITAL = "us-gaap:TierOneRiskBasedCapital"
_ADEQUATE, _WELL = f"{_CAPITAL}RequiredForCapitalAdequacy", f"{_CAPITAL}RequiredToBeWellCapitalized"
_RATIO = "ToRiskWeightedAssets"
# Adequacy takes 6% and a buffer of 2.5%, where being well capitalized takes 8%.
_BUFFERED, _WELL_RATIO = Decimal("0.085"), Decimal("0.08")
_EXCEEDS = "{reported}, which is more than {limit:label}, {limit}. "
_SCALE = "Check the scale of both, and that their concepts are not swapped."


@RULE.assertion(9855, each=ratios)
def ratio_is_a_fraction(env: Environment, name: str) -> Conditions:
    """In a periodic report, a bank's capital ratio or buffer must not exceed 100%, unless it is on
    the axis of consolidated entities."""
    for fact in bank_ratios(env, name, lambda f: f.amount > 1, _is_of_the_group):
        yield at_most_percent(fact, 1, "a bank's capital ratio does not exceed 100%")


@RULE.assertion(9856)
def capital_is_adequate(env: Environment) -> Conditions:
    """The Tier 1 capital that adequacy requires must not exceed the Tier 1 capital held."""
    for required, held in _pairs(env, _ADEQUATE, _CAPITAL):
        yield at_most(required, held, _EXCEEDS + _SCALE)


@RULE.assertion(9860)
def ratio_is_adequate(env: Environment) -> Conditions:
    """The same holds for their ratios, on any form."""
    for required, held in _pairs(env, _ADEQUATE + _RATIO, _CAPITAL + _RATIO):
        yield at_most(required, held, _EXCEEDS + _SCALE).reported_on(held)


@RULE.assertion(9857)
def weighted_assets_are_within_assets(env: Environment) -> Conditions:
    """Risk-weighted assets, with any dimensions, must not exceed total assets."""
    for weighted in env.numbers_of("us-gaap:RiskWeightedAssets"):
        for assets in env.aligned(weighted, "us-gaap:Assets", ()):
            condition = at_most(weighted, assets, _EXCEEDS + _SCALE).reported_on(assets)
            yield condition.at(detail=" ".join(member for _, member in weighted.dimensions) or None)


@RULE.assertion()
def adequate_is_below_well_capitalized(env: Environment) -> Conditions:
    """What adequacy requires must not exceed what being well capitalized does, as a ratio (9858) or
    as an amount (9859)."""
    for number, kind in ((9858, _RATIO), (9859, "")):
        for adequate, well in _pairs(env, _ADEQUATE + kind, _WELL + kind):
            advice = (
                "It seems to include the conservation buffer: tag it with an extension named "
                f"TierOneRiskBasedCapitalRequiredForCapitalAdequacyWithBuffer{kind}."
                if _has_buffer(adequate, well, kind)
                else _SCALE
            )
            yield at_most(adequate, well, _EXCEEDS + advice).reported_on(well).numbered(number)


def _is_of_the_group(fact: Fact) -> bool:
    return not fact.member("srt:ConsolidatedEntitiesAxis")


def _pairs(env: Environment, name: str, other: str) -> list[tuple[Fact, Fact]]:
    return [(fact, beside) for fact in env.numbers_of(name) for beside in env.aligned(fact, other)]


def _has_buffer(adequate: Fact, well: Fact, kind: str) -> bool:
    if kind == _RATIO:
        return adequate.amount == _BUFFERED
    buffered = EXACT.divide(EXACT.multiply(well.amount, _BUFFERED), _WELL_RATIO)
    return not differ(adequate.amount, buffered, coarsest(adequate, well), 2)
