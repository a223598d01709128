from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import INTANGIBLES_CLASS
from auditflow.rules.kit.shapes import Barred

RULE = dqc_rule(
    "0239",
    "Capitalized software as a class of intangibles",
    kind="structure",
    idle="the filing reports no capitalized software",
)

RULE.table(
    """The cost, accumulated amortization and net amount of capitalized software must not be tagged
    with the axis for classes of finite-lived intangible assets.""",
    *(
        Barred(
            10938,
            f"CapitalizedComputerSoftware{measure}",
            INTANGIBLES_CLASS,
            "its concept already means software to be sold, leased or marketed. Remove the axis; "
            f"or for other software keep it, and use us-gaap:FiniteLivedIntangibleAssets{measure}.",
        )
        for measure in ("Gross", "AccumulatedAmortization", "Net")
    ),
    since=2023,
)
