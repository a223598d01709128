from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import OPERATING
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, concepts

RULE = dqc_rule(
    "0047",
    "Operating cash flow lines without a balance type",
    kind="structure",
    idle="the filing has no calculation of operating cash flow, or is not a periodic report",
    relies_on=("calculations",),
)

_CONTINUING = f"{OPERATING}ContinuingOperations"
_EXEMPT = concepts(f"{_CONTINUING} InvestmentCompanyNetAssetsFromOperationsIncreaseDecrease")


@RULE.assertion(7481)
def lines_have_a_balance(env: Environment) -> Conditions:
    """A standard concept that adds into operating cash flow must be a debit or a credit. One that
    is neither is meant for a roll-forward. The subtotal for continuing operations and a fund's
    change in net assets from operations are exempt."""
    for line, path in below(env.graph, CALCULATION, (OPERATING, _CONTINUING)).items():
        if env.is_standard(line) and line not in _EXEMPT:
            condition = require(
                env.filing.dts.concepts[line].balance,
                line,
                "{subject:line} adds into {total:line}, but {subject} is neither a debit nor a "
                "credit, so its sign does not say which way cash moved. Tag the line with a "
                "concept of the cash flow statement, such as "
                "us-gaap:IncreaseDecreaseInOtherOperatingCapitalNet or "
                "us-gaap:OtherNoncashIncomeExpense, and check its sign.",
                total=path[0].source,
            )
            yield condition.at(path[0].role).citing(path)
