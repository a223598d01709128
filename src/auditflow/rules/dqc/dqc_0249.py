from auditflow.environment import Environment
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.lone_members import has_total, on_lone_member, totals_of
from auditflow.rules.kit import Conditions
from auditflow.xbrl.values import concepts, gaap

RULE = dqc_rule(
    "0249",
    "One member in place of an enumeration",
    kind="structure",
    idle="none of the rule's axes has just one member",
)

_ENUMERATIONS = {gaap(axis): concepts(names) for axis, names in data("0249").items()}
_ASSISTANCE = "us-gaap:GovernmentAssistanceTypeAxis"


@RULE.assertion(10961, each=lambda env: _ENUMERATIONS, since=2023)
def lone_member_has_total(env: Environment, axis: str) -> Conditions:
    """Where a filing uses just one member of an axis such as that of accounting standards updates,
    error corrections, crypto assets or the timing of revenue, and a table gives the axis no other,
    each fact on it must have a total without the axis. What is true of the whole amount belongs in
    an enumeration, so an axis is checked from the year in which FASB gives it one."""
    if len({fact.member(axis) for fact in env.facts_on(axis)}) != 1:
        return
    if enumerations := [name for name in _ENUMERATIONS[axis] if env.concept(name)]:
        for fact, cubes in on_lone_member(env, axis):
            # Most concepts of government assistance have an enumeration of their own.
            own = f"{fact.concept}TypeExtensibleEnumeration"
            fitting = [own] if axis == _ASSISTANCE and env.concept(own) else enumerations
            yield has_total(env, totals_of(env, fact, axis), fact, cubes[0], axis, fitting)
