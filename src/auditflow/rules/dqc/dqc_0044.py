from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import FINANCING, INVESTING, OPERATING
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0044",
    "Accruals among investing or financing cash flows",
    kind="structure",
    idle="the filing has no calculation of investing or financing cash flow",
    relies_on=("calculations",),
)

_ACCRUALS = ConceptList(
    Under(
        """ComprehensiveIncomeNetOfTax DistributedEarnings IncomeLossAttributableToParent
        IncomeLossIncludingPortionAttributableToNoncontrollingInterest NetIncomeLoss
        NetIncomeLossAllocatedToGeneralPartners NetIncomeLossAllocatedToLimitedPartners
        NetIncomeLossAvailableToCommonStockholdersBasic
        NetIncomeLossAvailableToCommonStockholdersDiluted
        PartnersCapitalAccountPeriodIncreaseDecrease StockholdersEquityPeriodIncreaseDecrease""",
        "amounts",
        CALCULATION,
    ),
    Under(
        """IncomeStatementAbstract StatementOfIncomeAndComprehensiveIncomeAbstract
        StatementOfPartnersCapitalAbstract StatementOfStockholdersEquityAbstract""",
        "amounts",
    ),
)


@RULE.assertion(6834)
def financing_flows_are_cash(env: Environment) -> Conditions:
    """What FASB puts in the statements of income or of equity must not add into financing cash
    flow, unless it is zero."""
    return _only_cash(env, FINANCING, "us-gaap:ProceedsFromPaymentsForOtherFinancingActivities")


@RULE.assertion(7503)
def investing_flows_are_cash(env: Environment) -> Conditions:
    """Nor may it add into investing cash flow."""
    return _only_cash(env, INVESTING, "us-gaap:PaymentsForProceedsFromOtherInvestingActivities")


def _only_cash(env: Environment, total: str, catch_all: str) -> Conditions:
    tops = (total, f"{total}ContinuingOperations")
    for line, path in below(env.graph, CALCULATION, tops).items():
        if not (facts := [fact for fact in env.facts_of(line) if fact.value != 0]):
            continue
        if (accrual := _ACCRUALS.path(env, line)) is None:
            yield require(True, line).at(path[0].role)
            continue
        for fact in facts:
            condition = fail(
                fact,
                "{reported} and adds into {top:line}, but {line} is an accrual, from the "
                "statement of income or of equity. Tag it with a concept for cash received or "
                "paid, such as {other}. If the total is really operating cash flow, tag that "
                f"as {OPERATING}.",
                top=path[0].source,
                line=line,
                other=catch_all,
            )
            yield condition.at(path[0].role).citing((*path, *accrual))
