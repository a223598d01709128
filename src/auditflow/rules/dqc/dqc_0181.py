from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.exclusions import Excludes

RULE = dqc_rule(
    "0181",
    "Operating and nonoperating interest expense",
    kind="structure",
    idle="the filing calculates none of operating expenses, nonoperating income and net interest, "
    "or its taxonomy is older than 2024",
    relies_on=("calculations",),
)

_NOT_OPERATING = "InterestExpense InterestExpenseNonoperating"
_USE_OPERATING = (
    "which has no nonoperating interest in it. Tag the line as us-gaap:InterestExpenseOperating."
)

RULE.table(
    """From the 2024 taxonomy, total interest expense covers both operating and nonoperating
    interest. Nonoperating income must include only the nonoperating concept, and net interest
    income and operating expenses only the operating one.""",
    Excludes(
        10180,
        "NonoperatingIncomeExpense",
        "InterestExpense InterestExpenseOperating",
        "which has no operating interest in it. Tag the line as "
        "us-gaap:InterestExpenseNonoperating.",
    ),
    Excludes(10181, "InterestIncomeExpenseNet", _NOT_OPERATING, _USE_OPERATING),
    Excludes(10182, "OperatingExpenses", _NOT_OPERATING, _USE_OPERATING),
    since=2024,
)
