from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import SATISFACTION_PERIOD, START_DATE
from auditflow.rules.kit.shapes import Needs

RULE = dqc_rule(
    "0077",
    "A period of satisfaction without a start date",
    kind="structure",
    idle="the filing gives no expected period of satisfaction of performance obligations",
)

RULE.table(
    """The period in which performance obligations are expected to be satisfied must have a start
    date, unless it is one end of a range.""",
    Needs(
        7654,
        SATISFACTION_PERIOD,
        START_DATE,
        "Add that axis with the day on which the period starts, as on the obligation's amount.",
        or_axes="srt:RangeAxis",
    ),
)
