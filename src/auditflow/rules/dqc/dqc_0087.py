from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.leases import PLACED, liability
from auditflow.rules.dqc.locations import ANNUAL_REPORTS

RULE = dqc_rule(
    "0087",
    "Operating lease liabilities with no line",
    kind="structure",
    idle="the filing is not an annual report with an operating lease liability",
    relies_on=("statements",),
)

RULE.table(
    f"An operating lease liability {PLACED} One location that has all of it is not a split.",
    *liability("OperatingLease", 9369, 9370, 9371),
    forms=ANNUAL_REPORTS,
)
