from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import PRESENTATION

RULE = dqc_rule(
    "0153",
    "Statement lines presented outside the table",
    kind="structure",
    idle="no face statement presents a table",
    relies_on=("statements",),
)


@RULE.assertion(9879)
def lines_are_under_the_table(env: Environment) -> Conditions:
    """In the presentation of a face statement, no amount may lie under a heading or another table
    that stands beside the statement's table."""
    for statement in env.face_statements:
        role = statement.role
        for arc in env.graph.network(PRESENTATION, role):
            if (concept := env.concept(arc.target)) is None or concept.kind != "table":
                continue
            siblings = env.graph.children(PRESENTATION, arc.source, role)
            beside = below(env.graph, PRESENTATION, (s.target for s in siblings if s != arc), role)
            paths = [path for line, path in beside.items() if env.is_monetary(line)]
            condition = require(
                not paths,
                arc.target,
                '"{title}" presents {lines:line}{more} beside {subject:concept}, not under it. '
                "Give the statement a single table, and move what is under {headings:concept} "
                "below that table.",
                title=statement.title,
                lines=[path[-1].target for path in paths[:3]],
                more=f" and {len(paths) - 3} more" if len(paths) > 3 else "",
                headings=list(dict.fromkeys(path[0].source for path in paths)),
            )
            yield condition.at(role).citing((arc, *paths[0]) if paths else ())
