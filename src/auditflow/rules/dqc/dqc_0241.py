from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Misplaced

RULE = dqc_rule(
    "0241",
    "A market as a type of transaction",
    kind="structure",
    idle="no fact is on the transaction type axis",
)

RULE.table(
    """From the 2026 taxonomy, the members for over the counter, exchange traded and exchange
    cleared must not be used on the transaction type axis.""",
    Misplaced(
        10942,
        "TransactionTypeAxis",
        "OverTheCounterMember ExchangeTradedMember ExchangeClearedMember",
        "that is where it is traded, not its type. Move the member from {axis:concept} to "
        "us-gaap:TransactionMarketMethodAxis.",
    ),
    since=2026,
)
