from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import GEOGRAPHY, SPONSOR_LOCATION
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import HYPERCUBE_DIMENSION

RULE = dqc_rule(
    "0054",
    "The geographical axis in a retirement plan's table",
    kind="structure",
    idle="the filing has none of FASB's tables for retirement plans",
    relies_on=("tables",),
)

_TABLES = {
    7490: "us-gaap:ScheduleOfDefinedBenefitPlansDisclosuresTable",
    7491: "us-gaap:DefinedContributionPlanTable",
    7492: "us-gaap:DefinedBenefitPlansAndOtherPostretirementBenefitPlansDisclosuresTable",
}


@RULE.assertion()
def plans_go_by_sponsor_location(env: Environment) -> Conditions:
    """The tables of defined benefit and defined contribution plans must not have the geographical
    axis."""
    for number, table in _TABLES.items():
        links = env.graph.children(HYPERCUBE_DIMENSION, table)
        for role in dict.fromkeys(link.role for link in links):
            wrong = [link for link in links if (link.role, link.target) == (role, GEOGRAPHY)]
            condition = require(
                not wrong,
                table,
                'In "{title}", {subject:label} has the axis {axis:concept}. Give the location of a '
                "plan on {instead:concept} instead.",
                title=env.statement(role).title,
                axis=GEOGRAPHY,
                instead=SPONSOR_LOCATION,
            )
            yield condition.numbered(number).at(role).citing(wrong)
