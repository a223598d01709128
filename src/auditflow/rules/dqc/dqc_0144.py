from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0144",
    "Extension amounts without a balance type",
    kind="structure",
    idle="no face statement has a monetary extension line",
    relies_on=("presentation",),
)


@RULE.assertion(9866)
def extension_has_balance(env: Environment) -> Conditions:
    """A monetary extension concept that has facts and is presented on a face statement must be
    declared a debit or a credit, unless it is a total in that statement's calculation."""
    for role, _ in env.face_statements:
        for concept in env.amounts_shown(role):
            name = concept.name
            arc, facts = env.shown(role)[name], env.facts_of(name)
            is_line = arc.target == name and not env.graph.children(CALCULATION, name, role)
            if is_line and facts and not concept.standard:
                condition = require(
                    concept.balance,
                    name,
                    "{subject:line} ({subject}) is an extension with no balance type, so a reader "
                    "cannot tell what its sign means. Declare it as a debit or a credit.",
                )
                yield condition.at(role).citing([arc], facts[:1])
