from auditflow.environment import Environment
from auditflow.environment.paths import filers_own
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import DOMAIN_MEMBER, Arc, concepts

RULE = dqc_rule(
    "0160",
    "The place of the nonrelated party member",
    kind="structure",
    idle="no table has the nonrelated party member",
    relies_on=("tables",),
)

_NONRELATED, _RELATED = concepts("NonrelatedPartyMember RelatedPartyMember")


@RULE.assertion(10082)
def nothing_below(env: Environment) -> Conditions:
    """The nonrelated party member must have no members below it."""
    children = env.graph.children(DOMAIN_MEMBER, _NONRELATED)
    if children or filers_own(env.graph.parents(DOMAIN_MEMBER, _NONRELATED)):
        yield require(
            not children,
            _NONRELATED,
            "{subject:concept} has members below it: {members:label}. It is only the part of a "
            "balance that is not with related parties. Move a related party below "
            "{related:concept}, and any other party to srt:CounterpartyNameAxis.",
            members=_targets(children),
            related=_RELATED,
        ).citing(children)


@RULE.assertion(10092)
def related_party_beside(env: Environment) -> Conditions:
    """If it has other members beside it, the related party member must be among them in at least
    one table."""
    # FASB's list for enumerations always has the two side by side, and would excuse every filing.
    if places := filers_own(env.graph.parents(DOMAIN_MEMBER, _NONRELATED)):
        siblings = [
            arc
            for place in places
            for arc in env.graph.children(DOMAIN_MEMBER, place.source, place.role)
            if arc.target != _NONRELATED
        ]
        yield require(
            not siblings or _RELATED in _targets(siblings),
            _NONRELATED,
            "{subject:concept} stands beside {members:label}, but not beside {related:concept}. "
            "Add that member, and put the related parties below it.",
            members=_targets(siblings),
            related=_RELATED,
        ).citing(siblings)


def _targets(arcs: list[Arc]) -> list[str]:
    return list(dict.fromkeys(arc.target for arc in arcs))
