from auditflow.environment import Environment
from auditflow.environment.cover import imported_version
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0188",
    "Only extension members for adjustments to compensation",
    kind="structure",
    idle="the filing has no adjustment to executives' compensation",
)

_AXIS = "ecd:AdjToCompAxis"


@RULE.assertion(10183, since=2024)
def some_member_is_standard(env: Environment) -> Conditions:
    """Of the members that tag adjustments to executives' compensation, at least one must be the
    SEC's own. Its taxonomy has had them since 2024."""
    members = list(dict.fromkeys(fact.member(_AXIS) or "" for fact in env.facts_on(_AXIS)))
    if members and (imported_version(env, "ecd") or "") >= "2024":
        yield require(
            any(member.startswith("ecd:") for member in members),
            _AXIS,
            "Every adjustment to compensation has an extension member: {members:label}. Use the "
            "SEC's members wherever they fit, such as ecd:EqtyAwrdsAdjsMember for equity awards "
            "and ecd:PnsnAdjsSvcCstMember for a pension's service cost.",
            members=members,
        )
