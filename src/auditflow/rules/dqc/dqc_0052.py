from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import SPONSOR_LOCATION
from auditflow.rules.kit.shapes import Misplaced

RULE = dqc_rule(
    "0052",
    "Facts on the domestic plan member",
    kind="structure",
    idle="no fact is given by the location of a retirement plan's sponsor",
)

RULE.table(
    "On the sponsor location axis, a fact must name the country, not the domestic plan member.",
    Misplaced(
        7487,
        SPONSOR_LOCATION,
        "DomesticPlanMember",
        "that member is only a heading. Put the plan's country below it on {axis:label}, such as "
        "country:US, and tag the fact with the country.",
    ),
)
