from auditflow.environment import Environment
from auditflow.environment.paths import on_axis
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import SEGMENTS
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import local_name

RULE = dqc_rule(
    "0079",
    "Extension members for countries and states",
    kind="structure",
    idle="no table has an extension member, other than for segments or tax authorities",
    relies_on=("tables",),
)

_EXEMPT = (SEGMENTS, "us-gaap:IncomeTaxAuthorityNameAxis")


@RULE.assertion(7657)
def places_use_the_secs_members(env: Environment) -> Conditions:
    """An extension member must not have the name of a country or state on the DQC's published list,
    except as a business segment or a tax authority."""
    if not (members := env.remember_structure("own members", lambda: _own_members(env))):
        return
    places: dict[str, list[str]] = {}
    for name, standard in env.taxonomy.rule_lists("0079")["dqc_0079"]:
        places.setdefault(name, []).append(standard)  # Georgia is a state and a country
    if not (found := [member for member in members if local_name(member).lower() in places]):
        yield require(True, None)
    for member in found:
        axes = members[member]
        condition = fail(
            member,
            "The extension member {subject:concept} on {axes:label} stands for a place that the "
            "SEC's taxonomies already have. Replace it with {standard}.",
            axes=axes,
            standard=" or ".join(places[local_name(member).lower()]),
        )
        yield condition.at(axis=axes[0]).citing(on_axis(env.graph, axes[0]).get(member, ()))


def _own_members(env: Environment) -> dict[str, list[str]]:
    """Each with its axes."""
    pairs = dict.fromkeys(
        (member, name)
        for cube in env.cubes
        for name, axis in cube.axes.items()
        if name not in _EXEMPT
        for member in (*axis.domains, *axis.parents)
        if not env.is_standard(member)
    )
    members: dict[str, list[str]] = {}
    for member, name in pairs:
        members.setdefault(member, []).append(name)
    return members
