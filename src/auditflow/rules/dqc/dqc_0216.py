from collections.abc import Iterable

from auditflow.environment import Environment
from auditflow.environment.paths import below, filers_own
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import GEOGRAPHY
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import DOMAIN_MEMBER, local_name

RULE = dqc_rule(
    "0216",
    "Extensions for domestic and non-US",
    kind="structure",
    idle="no table has geographical members",
    relies_on=("tables",),
)

_DOMAIN, _US = "srt:SegmentGeographicalDomain", "country:US"


def _roles(env: Environment) -> Iterable[str]:
    members = filers_own(env.graph.children(DOMAIN_MEMBER, _DOMAIN))
    return dict.fromkeys(arc.role for arc in members)


@RULE.assertion(10743, each=_roles, since=2023)
def rest_of_the_world_is_standard(env: Environment, role: str) -> Conditions:
    """Where a table has just two geographical members and one is the United States, the other must
    not be an extension."""
    members = below(env.graph, DOMAIN_MEMBER, [_DOMAIN], role)
    if len(members) == 2 and _US in members:
        (other,) = members.keys() - {_US}
        condition = require(
            env.is_standard(other),
            other,
            'In "{title}", the only place besides the United States is the extension '
            "{subject:concept}. Use us-gaap:NonUsMember instead, or the standard member for the "
            "country or region.",
            title=env.statement(role).title,
        )
        yield condition.at(role, GEOGRAPHY).citing(members[other])


@RULE.assertion(10744, each=_roles, since=2023)
def home_is_a_country(env: Environment, role: str) -> Conditions:
    """No geographical member may be an extension named DomesticMember."""
    for member, path in below(env.graph, DOMAIN_MEMBER, [_DOMAIN], role).items():
        condition = require(
            env.is_standard(member) or local_name(member) != "DomesticMember",
            member,
            'In "{title}", the extension {subject:concept} does not say which country it is. Use '
            "country:US, or the home country's member of the SEC's country taxonomy.",
            title=env.statement(role).title,
        )
        yield condition.at(role, GEOGRAPHY).citing(path)
