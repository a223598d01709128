from collections.abc import Iterable

from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import SPONSOR_LOCATION
from auditflow.rules.kit import Condition, Conditions, require
from auditflow.xbrl.values import PRESENTATION, concepts

RULE = dqc_rule(
    "0055",
    "Domestic and foreign plans on the sponsor location axis",
    kind="structure",
    idle="no note presents the axis for the location of a retirement plan's sponsor",
    relies_on=("presentation",),
)

_DOMESTIC, _FOREIGN = _HEADINGS = concepts("DomesticPlanMember ForeignPlanMember")


def _roles(env: Environment) -> Iterable[str]:
    return dict.fromkeys(arc.role for arc in env.graph.children(PRESENTATION, SPONSOR_LOCATION))


def _require(env: Environment, role: str, holds: object, subject: str, text: str) -> Condition:
    return require(
        holds,
        subject,
        'In "{title}", ' + text,
        title=env.statement(role).title,
        axis=SPONSOR_LOCATION,
        domestic=_DOMESTIC,
        foreign=_FOREIGN,
    ).at(role, SPONSOR_LOCATION)


@RULE.assertion(7493, each=_roles)
def axis_has_a_heading(env: Environment, role: str) -> Conditions:
    """Where the sponsor location axis is presented with members, the domestic or the foreign plan
    member must be among them."""
    members = below(env.graph, PRESENTATION, [SPONSOR_LOCATION], role)
    yield _require(
        env,
        role,
        len(members) == 1 or members.keys() & _HEADINGS,
        SPONSOR_LOCATION,
        "{axis:label} has neither {domestic:concept} nor {foreign:concept}. Add the one that "
        "applies and put the locations below it, or move the members to another axis.",
    )


@RULE.assertion(9842, each=_roles)
def locations_are_under_a_heading(env: Environment, role: str) -> Conditions:
    """Every location must be below one of the two."""
    outside = below(env.graph, PRESENTATION, [SPONSOR_LOCATION], role, stop=_HEADINGS)
    for member, path in outside.items():
        is_location = len(path) > 1 and not env.graph.children(PRESENTATION, member, role)
        yield _require(
            env,
            role,
            member in _HEADINGS or not is_location,
            member,
            "{subject:concept} is on {axis:label}, but is not marked as domestic or foreign. "
            "Present it below {domestic:concept} or {foreign:concept}.",
        ).citing(path)


@RULE.assertion(each=_roles)
def headings_have_locations(env: Environment, role: str) -> Conditions:
    """The domestic plan member must have a location below it, and so must the foreign plan member
    unless it has facts of its own."""
    members = below(env.graph, PRESENTATION, [SPONSOR_LOCATION], role)
    if _DOMESTIC in members:
        condition = _require(
            env,
            role,
            env.graph.children(PRESENTATION, _DOMESTIC, role),
            _DOMESTIC,
            "{domestic:concept} has no location below it. Present the home country there, such as "
            "country:US, or remove the member.",
        )
        yield condition.numbered(9843).citing(members[_DOMESTIC])
    if _FOREIGN in members:
        is_used = any(
            f.member(SPONSOR_LOCATION) == _FOREIGN for f in env.facts_on(SPONSOR_LOCATION)
        )
        condition = _require(
            env,
            role,
            is_used or env.graph.children(PRESENTATION, _FOREIGN, role),
            _FOREIGN,
            "{foreign:concept} has no facts and no location below it. Present the plans' countries "
            "there, or remove the member.",
        )
        yield condition.numbered(9844).citing(members[_FOREIGN])
