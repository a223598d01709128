from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, Concept

RULE = dqc_rule(
    "0169",
    "Calculations in a parenthetical",
    kind="structure",
    idle="the filing has no parenthetical",
)


@RULE.assertion(10102)
def parentheticals_add_up_no_amounts(env: Environment) -> Conditions:
    """A statement's parenthetical must have no calculation of monetary amounts. That of the cash
    flow statement may add up balances, to reconcile cash to the balance sheet."""

    def is_barred(concept: Concept, name: str) -> bool:
        return concept.is_monetary and ("cashflow" not in name or concept.period_type == "duration")

    declared = env.filing.dts.concepts
    for statement in env.statements:
        if statement.is_parenthetical:
            arcs = [
                arc
                for arc in env.graph.network(CALCULATION, statement.role)
                if any(is_barred(declared[end], statement.name) for end in (arc.source, arc.target))
            ]
            condition = require(
                not arcs,
                None,
                'The parenthetical "{title}" has a calculation of {totals:line}. Move that '
                "calculation to the statement itself, or to the note that shows these amounts.",
                title=statement.title,
                totals=list(dict.fromkeys(arc.source for arc in arcs)),
            )
            yield condition.at(statement.role).citing(arcs)
