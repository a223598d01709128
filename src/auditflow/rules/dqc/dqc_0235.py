from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Barred

RULE = dqc_rule(
    "0235",
    "The axis for the collateral of secured borrowings",
    kind="structure",
    idle="the filing gives no gross obligation for repurchase agreements or securities loaned",
)

_OBLIGATIONS = """
FinancialAssetsSoldUnderAgreementsToRepurchaseGrossIncludingNotSubjectToMasterNettingArrangement
SecuritiesLoanedIncludingNotSubjectToMasterNettingArrangementAndAssetsOtherThanSecuritiesTransferred
"""
_WHY = (
    "the obligation has an axis of its own for the class of collateral. Use "
    "us-gaap:CollateralPledgedInSecuredBorrowingAxis instead."
)

RULE.table(
    """From the 2026 taxonomy, the gross obligation for repurchase agreements or securities loaned
    must not be tagged with the collateral held axis or the pledged status axis.""",
    Barred(10931, _OBLIGATIONS, "CollateralAxis", _WHY),
    Barred(10932, _OBLIGATIONS, "PledgedStatusAxis", _WHY),
    since=2026,
)
