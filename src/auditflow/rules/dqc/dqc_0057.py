from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import local_name

RULE = dqc_rule(
    "0057",
    "Cash flow opening and closing balances",
    kind="structure",
    idle="the filing has no cash flow statement",
    relies_on=("presentation",),
)

_HEADING = "us-gaap:StatementOfCashFlowsAbstract"
_TOTAL = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
_WITH_RESTRICTED = {_TOTAL, f"{_TOTAL}IncludingDisposalGroupAndDiscontinuedOperations"}
_ANY_CASH = _WITH_RESTRICTED | {
    "Cash",
    "CashAndCashEquivalentsAtCarryingValue",
    "CashAndCashEquivalentsAtCarryingValueIncludingDiscontinuedOperations",
    "CashAndDueFromBanks",
    "CashCashEquivalentsAndFederalFundsSold",
    "CashEquivalentsAtCarryingValue",
}
_DEMANDS = (
    (7494, _ANY_CASH, "no standard cash balance"),
    (9728, _WITH_RESTRICTED, "no balance that includes restricted cash"),
)


@RULE.assertion()
def opens_and_closes_with_cash(env: Environment) -> Conditions:
    """A cash flow statement must present a standard cash concept as its opening and closing
    balance. Since ASU 2016-18 that is the total of cash, cash equivalents and restricted cash, with
    or without disposal groups."""
    for statement in env.main_statements:
        lines = env.shown(statement.role)
        if _HEADING not in lines or "cashflow" not in statement.name:
            continue
        balances = [n for n in lines if env.filing.dts.concepts[n].period_type == "instant"]
        for number, wanted, lack in _DEMANDS:
            condition = require(
                wanted.intersection(map(local_name, balances)),
                None,
                f"The cash flow statement has {lack}{', only {balances:concept}' * bool(balances)}."
                f" Tag its opening and closing balances as us-gaap:{_TOTAL}, even if no cash is "
                "restricted.",
                balances=balances,
            )
            path = [lines[name] for name in balances or [_HEADING]]
            yield condition.numbered(number).at(statement.role).citing(path)
