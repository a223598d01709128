from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import INTANGIBLES_CLASS
from auditflow.rules.kit import Conditions, fail, require

RULE = dqc_rule(
    "0242",
    "Software for sale as a class of intangibles",
    kind="structure",
    idle="the filing gives no finite-lived intangible assets by class",
)

_INSTEAD = {
    f"us-gaap:FiniteLivedIntangibleAssets{measure}": f"us-gaap:CapitalizedComputerSoftware{measure}"
    for measure in ("Gross", "AccumulatedAmortization", "Net")
}
_FOR_SALE = ("to be sold", "for sale", "for lease", "to be leased", "marketed")


@RULE.assertion(10943, since=2023)
def software_for_sale_has_its_concepts(env: Environment) -> Conditions:
    """A class of finite-lived intangible assets must not have a label that says "to be sold", "for
    sale", "for lease", "to be leased" or "marketed", in lower case: software of that kind has
    concepts of its own."""
    facts = (fact for concept in _INSTEAD for fact in env.facts_of(concept))
    for member, tagged in grouped_by(facts, lambda fact: fact.member(INTANGIBLES_CLASS)).items():
        if member is None:
            continue
        labels = env.filing.dts.labels.get(member, {}).values()
        if not (said := [words for words in _FOR_SALE if any(words in text for text in labels)]):
            yield require(True, member).at(axis=INTANGIBLES_CLASS)
            continue
        for fact in tagged:
            yield fail(
                fact,
                '{reported} for {member:label}, a class whose labels say "{words}". If it is '
                "software to be sold, leased or marketed, tag it as {instead}, without {axis}.",
                member=member,
                words=said[0],
                instead=_INSTEAD[fact.concept],
                axis=INTANGIBLES_CLASS,
            ).at(axis=INTANGIBLES_CLASS)
