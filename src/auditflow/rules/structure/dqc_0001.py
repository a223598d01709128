"""DQC 0001: an axis takes only the members that are meant for it."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.axes import AXES, AxisPolicy
from auditflow.rules.structure.checks import as_far_as_possible, fault
from auditflow.rules.structure.lists import gaap, is_standard
from auditflow.rules.structure.paths import Path, below, on_axis
from auditflow.rules.structure.queries import facts_on
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import DOMAIN_MEMBER, local_name

# On an axis that is open to the filer's members, the DQC judges those of these taxonomies only.
_JUDGED = {"us-gaap", "us-gaap-ebp", "srt", "country", "stpr", "exch", "naics", "sic", "ecd", "cyd"}


def sweep(env: Environment) -> Iterator[Check]:
    return as_far_as_possible(
        _check(env, policy, member, path)
        for policy in AXES
        for member, path in on_axis(env.graph, policy.axis).items()
    )


def _check(env: Environment, policy: AxisPolicy, member: str, path: Path) -> Iterator[Check]:
    assertion, axis, role = dqc("0001", policy.number), policy.axis, path[0].role
    if _belongs(env, policy, member):
        yield assertion.check("consistent", member, axis=axis, path=path)
        return
    elsewhere = (policy.barred and policy.barred.path(env, member)) or ()
    problem = f"does not belong on {quoted(env, axis)}. {_advice(policy)}"
    facts = [fact for fact in facts_on(env, axis) if fact.member(axis) == member]
    for fact in facts:
        about = f"on {quoted(env, member)}, a member that {problem}"
        yield fault(env, assertion, fact, about, axis=axis, path=elsewhere)
    if not facts:
        default = member == env.graph.defaults.get(axis)
        use = "is the default of every fact, but" if default else "has no facts, and"
        message = f"The member {quoted(env, member)} {use} {problem}"
        evidence = (*path, *elsewhere)
        yield assertion.check(
            "violation", member, message, statement=role, axis=axis, path=evidence
        )


def _belongs(env: Environment, policy: AxisPolicy, member: str) -> bool:
    if policy.barred:
        return not policy.barred.has(env, member)
    if member in below(env.graph, DOMAIN_MEMBER, gaap(policy.open_under)):
        return True
    if not is_standard(env, member):
        return policy.extensions is None or local_name(member) in policy.extensions.split()
    prefix = member.partition(":")[0]
    if prefix == policy.codes or (policy.extensions is None and prefix not in _JUDGED):
        return True
    return policy.allowed.has(env, member)


def _advice(policy: AxisPolicy) -> str:
    if policy.advice:
        return policy.advice
    if policy.extensions is None:
        return "Move it to the axis that it is meant for, or define a member of your own."
    named = ", ".join(policy.extensions.split())
    extensions = f", or an extension with one of these names: {named}" if named else ""
    return f"Move it to another axis, or replace it with a standard member of this one{extensions}."


RULE = Rule(
    number="0001",
    title="Axis with inappropriate members",
    description=(
        "Each of 29 common axes takes only the members that are meant for it. Closed axes, such "
        "as range, fair value level, currency and consolidation items, take their standard "
        "members and a few extensions that the DQC names. Open axes, such as segments, products, "
        "plans and equity components, take any of the filer's members, but no standard member of "
        "an unrelated axis. Every fact on a wrong member is a finding, and so is a wrong member "
        "with no facts."
    ),
    sweep=sweep,
    idle="no table has one of the rule's axes",
    relies_on=("tables",),
)
