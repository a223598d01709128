"""What the rules on dividends share."""

DIVIDENDS_AXIS = "us-gaap:DividendsAxis"
COMMON_DECLARED = "us-gaap:CommonStockDividendsPerShareDeclared"
PREFERRED_DECLARED = "us-gaap:PreferredStockDividendsPerShareDeclared"
DECLARED_PER_SHARE = f"{COMMON_DECLARED} {PREFERRED_DECLARED}"
PAYABLE_PER_SHARE = "us-gaap:DividendsPayableAmountPerShare"
