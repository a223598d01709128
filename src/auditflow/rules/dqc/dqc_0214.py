from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.balance_sheet import balance_sheet
from auditflow.rules.dqc.names import EQUITY_COMPONENTS
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, gaap

RULE = dqc_rule(
    "0214",
    "Components of equity missing from the balance sheet",
    kind="structure",
    idle="the filing has no balance sheet, or reports no standard component of equity",
    relies_on=("presentation",),
)

# Each component, with the member that stands for it outside the balance sheet.
_COMPONENTS = {
    "AccumulatedOtherComprehensiveIncomeLossNetOfTax": "AccumulatedOtherComprehensiveIncomeMember",
    "AdditionalPaidInCapital": "AdditionalPaidInCapitalMember",
    "CommonStockValue": "CommonStockMember",
    "MinorityInterest": "NoncontrollingInterestMember",
    "PreferredStockValue": "PreferredStockMember",
    "RetainedEarningsAccumulatedDeficit": "RetainedEarningsMember",
    "TreasuryStockValue": "TreasuryStockCommonMember",
}


@RULE.assertion(10741)
def components_add_into_equity(env: Environment) -> Conditions:
    """Common, preferred and treasury stock, paid-in capital, retained earnings, accumulated other
    comprehensive income and noncontrolling interest must each be a line of the first balance
    sheet's calculation, if reported anywhere without dimensions and not as zero."""
    if (statement := balance_sheet(env)) is None:
        return
    for name, member in _COMPONENTS.items():
        arcs = env.graph.parents(CALCULATION, gaap(name), statement.role)
        advice = (
            "Add it to the calculation of equity there."
            if gaap(name) in env.shown(statement.role)
            else "Use one concept for this amount there and elsewhere; or, if it is not a line of "
            "the balance sheet, tag it as us-gaap:StockholdersEquity on {member} of {axis}."
        )
        for fact in env.numbers_of(gaap(name), ()):
            if fact.value:
                yield require(
                    arcs,
                    fact,
                    '{reported}, but {subject.concept} adds into nothing on "{title}". ' + advice,
                    title=statement.title,
                    member=gaap(member),
                    axis=EQUITY_COMPONENTS,
                )
