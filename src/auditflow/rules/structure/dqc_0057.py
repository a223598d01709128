"""DQC 0057: a cash flow statement opens and closes with a cash balance."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.queries import main_statements, shown
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import local_name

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
    (dqc("0057", 7494), _ANY_CASH, "no standard cash balance"),
    (dqc("0057", 9728), _WITH_RESTRICTED, "no balance that includes restricted cash"),
)


def sweep(env: Environment) -> Iterator[Check]:
    for statement in main_statements(env):
        role, lines = statement.role, shown(env, statement.role)
        if _HEADING not in lines or "cashflow" not in statement.name:
            continue
        balances = [n for n in lines if env.filing.dts.concepts[n].period_type == "instant"]
        path = [lines[name] for name in balances or [_HEADING]]
        for assertion, wanted, lack in _DEMANDS:
            if not wanted.isdisjoint(map(local_name, balances)):
                yield assertion.check("consistent", None, statement=role, path=path)
                continue
            instead = ", ".join(quoted(env, name) for name in balances)
            message = (
                f"The cash flow statement has {lack}{f', only {instead}' if instead else ''}. "
                f"Tag its opening and closing balances as us-gaap:{_TOTAL}, even if no cash is "
                "restricted."
            )
            yield assertion.check("violation", None, message, statement=role, path=path)


RULE = Rule(
    number="0057",
    title="Cash flow opening and closing balances",
    description=(
        "A cash flow statement must present a standard cash concept as its opening and closing "
        "balance. Since ASU 2016-18 that is the total of cash, cash equivalents and restricted "
        "cash, with or without disposal groups."
    ),
    sweep=sweep,
    idle="the filing has no cash flow statement",
    relies_on=("presentation",),
)
