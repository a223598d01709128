from auditflow.environment import Environment
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, compare

RULE = dqc_rule(
    "0113",
    "Gross and net cash paid for acquisitions",
    kind="bound",
    idle="no payment for businesses is given both gross and net of cash acquired",
)


@RULE.assertion(9562)
def gross_covers_net(env: Environment) -> Conditions:
    """The gross payment for businesses must not be less than the payment net of cash acquired, at
    the coarser precision of the two."""
    for gross in env.numbers_of("us-gaap:PaymentsToAcquireBusinessesGross"):
        for net in env.aligned(gross, "us-gaap:PaymentsToAcquireBusinessesNetOfCashAcquired"):
            yield compare(
                Relation("identity", gross, ">=", added([net]), coarsest(gross, net)),
                "{reported}, which is {gap} than {net:concept}, {net}. Deducting the cash acquired "
                "cannot raise the payment: swap the two concepts, or correct the wrong value.",
                net=net,
            )
