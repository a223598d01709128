"""What accountants call the common lines, whatever the filer's labels are."""

_BASIC = "EarningsPerShareBasic EarningsPerShareBasicAndDiluted ifrs-full:BasicEarningsLossPerShare"
_DILUTED = """EarningsPerShareDiluted EarningsPerShareBasicAndDiluted
    ifrs-full:DilutedEarningsLossPerShare"""
_EPS = r"(?:eps|(?:net )?(?:earnings|income|loss) per (?:common )?share)"
_TAX_RATE = "EffectiveIncomeTaxRateContinuingOperations ifrs-full:AverageEffectiveTaxRate"
_BASIC_SHARES = "WeightedAverageNumberOfSharesOutstandingBasic ifrs-full:WeightedAverageShares"
_DILUTED_SHARES = """WeightedAverageNumberOfDilutedSharesOutstanding
    ifrs-full:AdjustedWeightedAverageShares"""
_PRETAX = "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"

# A term gives one line for each string: the first of its concepts that the filing uses.
TERMS: dict[str, tuple[str, ...]] = {
    rf"(?:basic and diluted )?{_EPS}": (_BASIC, _DILUTED),
    rf"basic {_EPS}|{_EPS} basic": (_BASIC,),
    rf"diluted {_EPS}|{_EPS} diluted": (_DILUTED,),
    r"(?:effective )?(?:income )?tax rates?|etr": (_TAX_RATE,),
    r"(?:federal )?statutory (?:tax )?rate": (
        "EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate",
    ),
    r"(?:total |net )?(?:revenues?|sales)|turnover": (
        """Revenues RevenueFromContractWithCustomerExcludingAssessedTax
        RevenueFromContractWithCustomerIncludingAssessedTax RevenuesNetOfInterestExpense
        ifrs-full:Revenue""",
    ),
    r"costs? of (?:sales|revenues?|goods sold)|cogs": (
        "CostOfRevenue CostOfGoodsAndServicesSold ifrs-full:CostOfSales",
    ),
    r"gross profit": ("GrossProfit ifrs-full:GrossProfit",),
    r"operating (?:income|profit|loss)": (
        "OperatingIncomeLoss ifrs-full:ProfitLossFromOperatingActivities",
    ),
    r"pre ?tax (?:income|profit|loss)|(?:income|profit) before (?:income )?tax(?:es)?": (
        f"""{_PRETAX}ExtraordinaryItemsNoncontrollingInterest
        {_PRETAX}MinorityInterestAndIncomeLossFromEquityMethodInvestments
        ifrs-full:ProfitLossBeforeTax""",
    ),
    r"(?:income )?tax (?:expense|provision)|income tax(?:es)?": (
        "IncomeTaxExpenseBenefit ifrs-full:IncomeTaxExpenseContinuingOperations",
    ),
    r"net (?:income|profit|loss|earnings)|profits?|earnings": (
        "NetIncomeLoss ProfitLoss ifrs-full:ProfitLoss",
    ),
    r"r d(?: expenses?)?": (
        """ResearchAndDevelopmentExpense
        ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost""",
    ),
    r"sg a(?: expenses?)?": ("SellingGeneralAndAdministrativeExpense",),
    r"opex": ("OperatingExpenses",),
    r"cash": (
        """CashAndCashEquivalentsAtCarryingValue Cash CashAndDueFromBanks
        CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents
        CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalentsIncludingDisposalGroupAnd\
DiscontinuedOperations ifrs-full:CashAndCashEquivalents""",
    ),
    r"(?:accounts )?receivables?": ("AccountsReceivableNetCurrent ReceivablesNetCurrent",),
    r"(?:accounts )?payables?": ("AccountsPayableCurrent AccountsPayableTradeCurrent",),
    r"inventory|inventories": ("InventoryNet ifrs-full:Inventories",),
    r"pp e|ppe|fixed assets": ("PropertyPlantAndEquipmentNet ifrs-full:PropertyPlantAndEquipment",),
    r"(?:total )?assets": ("Assets ifrs-full:Assets",),
    r"(?:total )?(?:(?:share|stock)holders? (?:s )?)?equity": (
        """StockholdersEquity StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest
        PartnersCapital MembersEquity ifrs-full:Equity""",
    ),
    r"operating cash|cash from operations": ("NetCashProvidedByUsedInOperatingActivities",),
    r"investing cash": ("NetCashProvidedByUsedInInvestingActivities",),
    r"financing cash": ("NetCashProvidedByUsedInFinancingActivities",),
    r"capex|capital expenditures?": (
        "PaymentsToAcquirePropertyPlantAndEquipment PaymentsToAcquireProductiveAssets",
    ),
    r"(?:share |stock )?buy ?backs?": ("PaymentsForRepurchaseOfCommonStock",),
    r"shares (?:are |were )?outstanding|outstanding shares|share count": (
        "dei:EntityCommonStockSharesOutstanding",
        "CommonStockSharesOutstanding",
    ),
    r"weighted (?:average )?shares": (_BASIC_SHARES, _DILUTED_SHARES),
    r"diluted shares": (_DILUTED_SHARES,),
}
