from auditflow.environment import Environment
from auditflow.environment.enumerations import enumerated
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0143",
    "Position of a derivative",
    kind="structure",
    idle="the filing gives no derivative's position",
)

_OPTIONS = concepts("CallOptionMember PutOptionMember")


@RULE.assertion(9865)
def call_or_put(env: Environment) -> Conditions:
    """A derivative's position must be a call option or a put option."""
    for fact in env.facts_of("us-gaap:DerivativePositionExtensibleEnumeration"):
        yield require(
            set(enumerated(env, fact)).intersection(_OPTIONS),
            fact,
            "{subject:label} is {subject}. Give it {call:concept} or {put:concept}, or tag the "
            "value with another concept.",
            call=_OPTIONS[0],
            put=_OPTIONS[1],
        )
