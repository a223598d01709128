"""One figure in two places."""

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects, conflict
from auditflow.environment.footing import by_rounding
from auditflow.environment.relation import Relation, added
from auditflow.rules.kit import Conditions, compare, require
from auditflow.rules.tieout.family import structural, tie_rule

RULE = tie_rule("TIE-REPEATS", "Repeated figures", idle="the filing gives no number twice")

SAME_FACT = structural(
    "same_fact", 5.0, "The two tags have the same concept, period, members and unit."
)


@RULE.assertion(1)
def tags_agree(env: Environment) -> Conditions:
    """A fact that is tagged more than once must have one value, within its rounding."""
    for fact in {aspects(f): f for f in reversed(env.facts) if f.value is not None}.values():
        tags = env.duplicates(fact)
        if pair := conflict(tags) if tags[1:] else None:
            relation = Relation("identity", pair[0], "=", added(pair[1:]))
            if pair[0].decimals != pair[1].decimals:
                relation = by_rounding(relation)
            text = "{reported} in one place, and as {other} in another."
            yield compare(relation, text, other=pair[1]).indicated_by(SAME_FACT)
        elif tags[1:]:
            # With no relation it ties nothing: a wrong figure is usually copied to every place.
            yield require(True, fact)
