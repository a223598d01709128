"""The concepts of available-for-sale debt securities, with and without accrued interest."""

from typing import NamedTuple

from auditflow.xbrl.values import gaap

_AFS = "DebtSecuritiesAvailableForSale"
_WITHOUT = "ExcludingAccruedInterest"


class Balance(NamedTuple):
    total: str
    current: str
    noncurrent: str


class Measures(NamedTuple):
    cost: Balance
    allowance: Balance
    net_cost: Balance  # after the allowance
    fair_value: Balance


def _balance(total: str, stem: str = "") -> Balance:
    return Balance(gaap(total), gaap(f"{stem or total}Current"), gaap(f"{stem or total}Noncurrent"))


WITH_INTEREST = Measures(
    _balance("AvailableForSaleDebtSecuritiesAmortizedCostBasis", f"{_AFS}AmortizedCost"),
    _balance(f"{_AFS}AllowanceForCreditLoss"),
    _balance(f"{_AFS}AmortizedCostAfterAllowanceForCreditLoss"),
    _balance("AvailableForSaleSecuritiesDebtSecurities"),
)
WITHOUT_INTEREST = Measures(
    _balance(f"{_AFS}AmortizedCost{_WITHOUT}BeforeAllowanceForCreditLoss"),
    _balance(f"{_AFS}AmortizedCostAllowanceForCreditLoss{_WITHOUT}"),
    _balance(f"{_AFS}AmortizedCost{_WITHOUT}AfterAllowanceForCreditLoss"),
    _balance(f"{_AFS}{_WITHOUT}"),
)
