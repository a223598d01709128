from auditflow.environment import Environment
from auditflow.environment.members import in_tables_on
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import SPONSOR_LOCATION
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import Misplaced

RULE = dqc_rule(
    "0053",
    "Non-US as a plan sponsor's location",
    kind="structure",
    idle="the filing does not use the axis for the location of a retirement plan's sponsor",
    relies_on=("tables",),
)

_NON_US = "us-gaap:NonUsMember"
_WHY = "does not belong on {axis:label}. Use us-gaap:ForeignPlanMember, or a country below it."
_ON_FACTS = Misplaced(7489, SPONSOR_LOCATION, _NON_US, "that member " + _WHY)


@RULE.assertion(7489)
def no_non_us_member(env: Environment) -> Conditions:
    """The non-US member must not be on the sponsor location axis, with or without facts."""
    used = dict(_ON_FACTS.subjects(env))
    for subject in used.items():
        yield from _ON_FACTS.test(env, subject)
    for member, role in in_tables_on(env, SPONSOR_LOCATION).items():
        if member not in used:
            text = "The member {subject:concept} has no facts, and " + _WHY
            condition = require(member != _NON_US, member, text, axis=SPONSOR_LOCATION)
            yield condition.at(role, SPONSOR_LOCATION)
