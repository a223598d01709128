from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, OnAxes, Under
from auditflow.environment.paths import Path, below, declared_for, on_axis
from auditflow.errors import TaxonomyError
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import DIMENSION_DOMAIN, DOMAIN_MEMBER, concepts, gaap, local_name

RULE = dqc_rule(
    "0001",
    "Axis with inappropriate members",
    kind="structure",
    idle="no table has one of the rule's axes",
    relies_on=("tables",),
)

# On an axis that is open to the filer's members, the DQC judges those of these taxonomies only.
_JUDGED = {"us-gaap", "us-gaap-ebp", "srt", "country", "stpr", "exch", "naics", "sic", "ecd", "cyd"}
_MOST_NAMED = 8  # members, in a message


class _AxisPolicy(NamedTuple):
    """A row of data/0001.toml, which describes the fields."""

    number: str
    axis: str
    members: str = ""
    from_axes: str = ""
    under: str = ""
    listed_only: bool = False
    extensions: str | None = None
    codes: str | None = None
    open_under: str = ""
    barred_axes: str = ""
    advice: str = ""


_POLICIES = [_AxisPolicy(n, **row | {"axis": gaap(row["axis"])}) for n, row in data("0001").items()]


def _members(env: Environment) -> list[tuple[_AxisPolicy, Path]]:
    return [(p, path) for p in _POLICIES for path in on_axis(env.graph, p.axis).values()]


@RULE.assertion(each=_members)
def member_suits_axis(env: Environment, subject: tuple[_AxisPolicy, Path]) -> Conditions:
    """Each of 29 common axes takes only the members that are meant for it. Closed axes, such as
    range, fair value level, currency and consolidation items, take their standard members and a few
    extensions that the DQC names. Open axes, such as segments, products, plans and equity
    components, take any of the filer's members, but no standard member of an unrelated axis. Every
    fact on a wrong member is a finding, and so is a wrong member with no facts."""
    policy, path = subject
    axis, member = policy.axis, path[-1].target
    barred = (
        ConceptList(OnAxes(policy.barred_axes)).path(env, member) if policy.barred_axes else None
    )
    if barred is None and (policy.barred_axes or _is_allowed(env, policy, member)):
        yield require(True, member).numbered(policy.number).at(axis=axis).citing(path)
        return
    problem, advice = "does not belong on {axis:label}. {advice}", _advice(env, policy, member)
    facts = [fact for fact in env.facts_on(axis) if fact.member(axis) == member]
    for fact in facts:
        text = "{reported} on {member:concept}, a member that " + problem
        failure = fail(fact, text, member=member, axis=axis, advice=advice)
        yield failure.numbered(policy.number).at(axis=axis).citing(barred or ())
    if not facts:
        is_default = member == env.graph.defaults.get(axis)
        use = "is the default of every fact, but" if is_default else "has no facts, and"
        text = "The member {subject:concept} {use} " + problem
        failure = fail(member, text, use=use, axis=axis, advice=advice)
        yield failure.numbered(policy.number).at(path[0].role, axis).citing(path + (barred or ()))


def _is_allowed(env: Environment, policy: _AxisPolicy, member: str) -> bool:
    if member in below(env.graph, DOMAIN_MEMBER, concepts(policy.open_under)):
        return True
    if not env.is_standard(member):
        return policy.extensions is None or local_name(member) in policy.extensions.split()
    prefix = member.partition(":")[0]
    if prefix == policy.codes or (policy.extensions is None and prefix not in _JUDGED):
        return True
    axes = policy.from_axes if policy.listed_only else f"{policy.from_axes} {policy.axis}"
    on_axes, under = map(OnAxes, axes.split()), map(Under, policy.under.split())
    return ConceptList(policy.members, *on_axes, *under).has(env, member)


def _advice(env: Environment, policy: _AxisPolicy, member: str) -> str:
    try:
        members = env.taxonomy.derived(_standard_members)
    except TaxonomyError:  # they only improve the message
        members = {}
    homes = [axis for axis, names in members.items() if member in names and axis != policy.axis]
    if policy.advice:
        return f"US-GAAP has it on {_some(homes, 3)}. " * bool(homes) + policy.advice
    move = f"Move it to {_some(homes, 3) or 'an axis that suits it'}"
    if policy.extensions is None:
        return f"{move}, or define a member of your own."
    standard = _some(list(members.get(policy.axis, ())), _MOST_NAMED) or "a standard member"
    named = ", ".join(policy.extensions.split())
    extensions = f"; or with an extension that has one of these names: {named}" if named else ""
    return f"{move}, or replace it with {standard}{extensions}."


def _some(names: list[str], most: int) -> str:
    return " or ".join(names[:most]) + " or the like" * (len(names) > most)


def _standard_members(standard: Dts) -> dict[str, dict[str, None]]:
    """Of each of FASB's axes, in order, without its domain."""
    axes = sorted(set(standard.graph.sources(DIMENSION_DOMAIN)))
    return {
        axis: {name: None for name, path in declared_for(standard.graph, axis).items() if path[1:]}
        for axis in axes
    }
