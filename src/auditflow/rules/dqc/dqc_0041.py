from auditflow.environment import Environment
from auditflow.environment.lists import standard_defaults
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import DIMENSION_DEFAULT

RULE = dqc_rule(
    "0041",
    "A changed default member",
    kind="structure",
    idle="the filing gives no standard axis a default member",
    relies_on=("tables",),
)


@RULE.assertion(73)
def default_is_standard(env: Environment) -> Conditions:
    """An axis to which FASB gives a default member must keep that default."""
    defaults = {(arc.source, arc.target): arc for arc in env.graph.network(DIMENSION_DEFAULT)}
    for (axis, default), arc in defaults.items():
        if env.is_standard(axis) and (standard := standard_defaults(env).get(axis)):
            condition = require(
                default == standard,
                axis,
                "The default member of {subject:concept} is {default:concept}. Use FASB's default, "
                "{standard:concept}, as the axis's domain and its default in every table.",
                default=default,
                standard=standard,
            )
            yield condition.at(arc.role, detail=default).citing([arc])
