from auditflow.environment import Environment
from auditflow.environment.enumerations import enumerated
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.leases import LEASE_BALANCES, enumeration_of
from auditflow.rules.dqc.locations import beside
from auditflow.rules.kit import Conditions, compare

RULE = dqc_rule(
    "0131",
    "A lease balance exceeds its line",
    kind="bound",
    idle="no lease balance has an enumeration that names a line with a value",
)


@RULE.assertion(9729)
def lease_within_its_lines(env: Environment) -> Conditions:
    """A lease asset or liability must not exceed the sum of the balance sheet lines that its
    enumeration says include it, at the coarsest of their precisions."""
    for concept in LEASE_BALANCES:
        for lease in env.numbers_of(concept):
            for place in beside(env, lease, enumeration_of(concept)):
                names = dict.fromkeys(enumerated(env, place))
                lines = [line for name in names for line in env.aligned(lease, name)]
                # A balance that is a line of its own may name itself.
                if lines and concept not in names:
                    yield compare(
                        Relation("identity", lease, "<=", added(lines), coarsest(lease, *lines)),
                        "{reported}, which is {gap} than the {computed} of {lines:label}, said to "
                        "include it. Correct the amount, or make {place} name every line that "
                        "holds some of it.",
                        lines=lines,
                        place=place.concept,
                    ).citing(related=[place])
