from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import FINANCING, INVESTING, OPERATING
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0061",
    "Discontinued cash flows counted twice",
    kind="structure",
    idle="no calculation has both a section of cash flows and its discontinued part, or the "
    "filing is not a periodic report",
    relies_on=("calculations",),
)

_SECTIONS = {7498: INVESTING, 7499: OPERATING, 7500: FINANCING}


@RULE.assertion()
def discontinued_flows_are_inside_their_section(env: Environment) -> Conditions:
    """The total of operating, investing or financing activities includes discontinued operations.
    So where it is calculated, it must not add into another total side by side with its own
    discontinued part."""
    graph = env.graph
    for number, section in _SECTIONS.items():
        part = section.replace("NetCash", "Cash") + "DiscontinuedOperations"
        for role in dict.fromkeys(arc.role for arc in graph.parents(CALCULATION, part)):
            if not graph.children(CALCULATION, section, role):
                continue
            over_part = graph.ancestors(CALCULATION, part, role)
            common = [c for c in graph.ancestors(CALCULATION, section, role) if c in over_part]
            condition = require(
                section in over_part or not common,
                section,
                'On "{title}", {subject:line} and {part:line} both add into {common:line}. But '
                "{subject} already includes discontinued operations. If the line is for continuing "
                "operations alone, tag it as {subject}ContinuingOperations; otherwise add the "
                "discontinued flow into it.",
                title=env.statement(role).title,
                part=part,
                common=common[:1],
            )
            paths = below(graph, CALCULATION, common[:1], role)
            evidence = dict.fromkeys((*paths.get(section, ()), *paths.get(part, ())))
            yield condition.numbered(number).at(role).citing(evidence)
