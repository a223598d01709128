from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.other_lines import OTHERS
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0231",
    'A total beside its own "other" line',
    kind="structure",
    idle='no total and its "other" line are in one calculation, or the taxonomy is before 2023',
)


@RULE.assertion(10924, since=2023)
def not_siblings(env: Environment) -> Conditions:
    """A total and the "other" amount within it must not add into the same sum, which would count
    that amount twice. Applies from the 2023 taxonomy."""
    for total, others in OTHERS.items():
        parts = [arc for other in others for arc in env.graph.parents(CALCULATION, other)]
        for role in dict.fromkeys(arc.role for arc in parts):
            if not (sums := {a.source: a for a in env.graph.parents(CALCULATION, total, role)}):
                continue
            beside = [arc for arc in parts if arc.role == role and arc.source in sums]
            condition = require(
                not beside,
                total,
                'In "{title}", {sum:line} adds up both {subject:concept} and {lines:concept}, '
                "although the first includes the second. If the first line is only a part, give it "
                "a narrower concept or an extension; if it is the subtotal, make it add up the "
                "second.",
                title=env.statement(role).title,
                sum=[arc.source for arc in beside[:1]],
                lines=[arc.target for arc in beside],
            )
            yield condition.at(role).citing([*(sums[arc.source] for arc in beside[:1]), *beside])
