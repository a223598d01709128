from decimal import Decimal
from functools import lru_cache

from auditflow.environment import Environment
from auditflow.environment.lists import standard_calculations
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import CALCULATION, Arc

RULE = dqc_rule(
    "0008",
    "Reversed calculations",
    kind="structure",
    idle="no calculation joins two standard concepts",
    relies_on=("calculations",),
)


@RULE.assertion(6819)
def totals_are_not_parts(env: Environment) -> Conditions:
    """No calculation, in a statement or a note, may have a total and its line the other way round
    from FASB's, with the same weight."""
    for role in env.graph.roles(CALCULATION):
        arcs = [
            arc
            for arc in env.graph.network(CALCULATION, role)
            if env.is_standard(arc.source) and env.is_standard(arc.target)
        ]
        if not arcs:
            continue
        standard = _by_ends(standard_calculations(env))
        found = [
            (arc, opposite)
            for arc in arcs
            if (opposite := standard.get((arc.target, arc.source, arc.weight)))
        ]
        if not found:
            yield require(True, None).at(role)
        for arc, opposite in found:
            condition = fail(
                arc.source,
                'On "{title}", {line:line} {does} {subject:line}. In US-GAAP it is the other way '
                "round: {line} is the total, and {subject} is one of its lines. Swap the two "
                "concepts, or correct the calculation.",
                title=env.statement(role).title,
                does="adds into" if arc.weight > 0 else "is deducted from",
                line=arc.target,
            )
            yield condition.at(role, detail=arc.target).citing((arc, opposite))


@lru_cache(maxsize=8)
def _by_ends(standard: Graph) -> dict[tuple[str, str, Decimal], Arc]:
    return {(arc.source, arc.target, arc.weight): arc for arc in standard.arcs}
