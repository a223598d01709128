from auditflow.environment import Environment
from auditflow.environment.enumerations import enumerated
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import DOMICILE, TAX_JURISDICTION
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0236",
    "A line given only for the home tax jurisdiction",
    kind="structure",
    idle="no fact is on the jurisdiction that the filing names as its tax domicile",
)


@RULE.assertion(10933, since=2024)
def home_is_one_of_several(env: Environment) -> Conditions:
    """A line that is given for the filer's tax domicile on the jurisdiction axis must also be given
    for another jurisdiction, in any period."""
    homes = {home for fact in env.facts_of(DOMICILE, ()) for home in enumerated(env, fact)}
    for facts in grouped_by(env.facts_on(TAX_JURISDICTION), lambda fact: fact.concept).values():
        at_home = [fact for fact in facts if fact.member(TAX_JURISDICTION) in homes]
        for fact in at_home:
            yield require(
                len(at_home) < len(facts),
                fact,
                "{reported} for {home:label}, the filer's tax domicile, and for no other "
                "jurisdiction. Remove {axis:concept} from the line, or tag the other "
                "jurisdictions' values too.",
                home=fact.member(TAX_JURISDICTION),
                axis=TAX_JURISDICTION,
            ).at(axis=TAX_JURISDICTION)
