from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Barred

RULE = dqc_rule(
    "0089",
    "An average lease term as a range",
    kind="structure",
    idle="the filing gives no weighted average remaining lease term",
)

RULE.table(
    "A weighted average remaining lease term must not be tagged with the range axis.",
    *(
        Barred(
            9373,
            f"{kind}LeaseWeightedAverageRemainingLeaseTerm1",
            "srt:RangeAxis",
            "its concept is one average of all leases. Remove the axis from an average, and tag "
            f"the ends of a range as us-gaap:Lessee{kind}LeaseRemainingLeaseTerm.",
        )
        for kind in ("Operating", "Finance")
    ),
)
