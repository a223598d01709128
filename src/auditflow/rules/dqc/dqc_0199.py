from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.holdings import has_text, identifier, key_of, of_holdings, types_of
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import Fact, concepts, local_name

RULE = dqc_rule(
    "0199",
    "A holding's base rate and maturity",
    kind="structure",
    idle="no holding in a schedule of investments has an interest rate",
)

_SPREAD, _BASE, _MATURITY, _MONEY_MARKET = concepts(
    """InvestmentBasisSpreadVariableRate InvestmentVariableInterestRateTypeExtensibleEnumeration
    InvestmentMaturityDate MoneyMarketFundsMember"""
)
_RATES = concepts(
    f"""{_SPREAD} InvestmentInterestRate InvestmentInterestRatePaidInCash
    InvestmentInterestRatePaidInKind"""
)


@RULE.assertion(10653, since=2023)
def spread_has_a_base(env: Environment) -> Conditions:
    """A holding with a spread over a variable rate must say which rate, by the enumeration or by
    the key VRB in its identifier."""
    if spreads := of_holdings(env, _SPREAD):
        yield require(True, _SPREAD)  # once, however many holdings there are
    for fact in spreads:
        if not has_text(env, fact, _BASE) and key_of(fact, "VRB") is None:
            yield fail(
                fact,
                '{reported} for "{holding}", but nothing says what rate it is a spread over. Tag '
                "{base:concept} in the same context.",
                holding=identifier(fact),
                base=_BASE,
            )


@RULE.assertion(10654, since=2023)
def rate_has_a_maturity(env: Environment) -> Conditions:
    """A holding with an interest rate or a spread must have a maturity date, unless its type is a
    money market fund. Both apply from the 2023 taxonomy."""
    for concept in _RATES:
        if rates := of_holdings(env, concept):
            yield require(True, concept)
        for fact in (fact for fact in rates if not has_text(env, fact, _MATURITY)):
            yield fail(
                fact,
                '{reported} for "{holding}", which has no maturity date. Tag {maturity:concept} in '
                "the same context; or, for a money market fund, give {fund} as its type.",
                holding=identifier(fact),
                maturity=_MATURITY,
                fund=_MONEY_MARKET,
            ).unless(_is_money_market(env, fact), "a money market fund does not mature")


def _is_money_market(env: Environment, fact: Fact) -> bool:
    return _MONEY_MARKET in types_of(env, fact) or key_of(fact, "TYP") == local_name(_MONEY_MARKET)
