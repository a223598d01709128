from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import CLASS_OF_STOCK, TOTAL_EQUITY
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0123",
    "Class of stock without a component of equity",
    kind="structure",
    idle="equity is not reported by class of stock",
)


@RULE.assertion(9583)
def class_has_component(env: Environment) -> Conditions:
    """Total equity must not be tagged with the class of stock axis alone: it needs the equity
    components axis too. A class that reports a net asset value per share for the same date is
    excused."""
    # A fund's classes are shares of its net assets, which have no components.
    funds = {(f.period, f.dimensions) for f in env.numbers_of("us-gaap:NetAssetValuePerShare")}
    for fact in env.facts_on(CLASS_OF_STOCK):
        if fact.concept in ("us-gaap:StockholdersEquity", TOTAL_EQUITY) and not fact.is_nil:
            yield require(
                len(fact.dimensions) > 1 or (fact.period, fact.dimensions) in funds,
                fact,
                "{reported} for the class {member:label}, with no component of equity. Add "
                "us-gaap:StatementEquityComponentsAxis with us-gaap:CommonStockMember, "
                "us-gaap:PreferredStockMember or us-gaap:TreasuryStockCommonMember; or, if the "
                "amount is outside equity, tag it as "
                "us-gaap:TemporaryEquityCarryingAmountAttributableToParent.",
                member=fact.member(CLASS_OF_STOCK),
            )
