"""Which roles are the statement of cash flows, and the concepts that its rules share."""

from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.xbrl.values import concepts

HEADING = "us-gaap:StatementOfCashFlowsAbstract"
CASH = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"  # as it stands in names
CHANGE_WITH_EXCHANGE = f"us-gaap:{CASH}PeriodIncreaseDecreaseIncludingExchangeRateEffect"
CHANGE_BEFORE_EXCHANGE = f"us-gaap:{CASH}PeriodIncreaseDecreaseExcludingExchangeRateEffect"
OPERATING, INVESTING, FINANCING = (
    f"us-gaap:NetCashProvidedByUsedIn{kind}Activities"
    for kind in ("Operating", "Investing", "Financing")
)
CONTINUING, DISCONTINUED = concepts(
    "NetCashProvidedByUsedInContinuingOperations NetCashProvidedByUsedInDiscontinuedOperations"
)
EXCHANGE_EFFECT = f"us-gaap:EffectOfExchangeRateOn{CASH}"
DISPOSAL_GROUP = "DisposalGroupIncludingDiscontinuedOperations"  # how such names end
# The change in cash before ASU 2016-18. These are in no taxonomy after 2024.
OLD_CHANGES = concepts(
    """CashAndCashEquivalentsPeriodIncreaseDecrease CashPeriodIncreaseDecrease
    CashAndCashEquivalentsPeriodIncreaseDecreaseExcludingExchangeRateEffect"""
)
# Cash flows that filers may rightly put in more than one section.
ANY_SECTION = """IncreaseDecreaseInRestrictedCash IncreaseDecreaseOfRestrictedInvestments
    IncreaseDecreaseInFederalFundsPurchasedAndSecuritiesSoldUnderAgreementsToRepurchaseNet
    InterestPaidCapitalized PaymentsForDepositsWithOtherInstitutions
    PaymentsForFederalHomeLoanBankAdvances PaymentsForOtherDeposits
    PaymentsForProceedsFromOtherDeposits ProceedsFromDepositsWithOtherInstitutions
    ProceedsFromFederalHomeLoanBankAdvances ProceedsFromOtherDeposits
    ProceedsFromPaymentsForInSecuritiesSoldUnderAgreementsToRepurchase
    ProceedsFromPaymentsForTradingSecurities"""


def cash_flow_statements(env: Environment) -> list[Statement]:
    """Those with FASB's heading, or with `cashflow` in their URI. Parentheticals are left out."""
    return env.remember_structure(
        "cash flow statements",
        lambda: [
            s for s in env.main_statements if "cashflow" in s.name or HEADING in env.shown(s.role)
        ],
    )


def headed_cash_flow_statements(env: Environment) -> list[Statement]:
    """Those with both, which some rules demand."""
    statements = cash_flow_statements(env)
    return [s for s in statements if "cashflow" in s.name and HEADING in env.shown(s.role)]
