from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.rules.kit.forms import all_but

RULE = dqc_rule(
    "0201",
    "Concepts for private companies",
    kind="structure",
    idle="the filing is not a public company's periodic report",
)


@RULE.assertion(10701, since=2024, forms=all_but("SBSEF"))
def none_is_for_private_companies(env: Environment) -> Conditions:
    """A public company's periodic report must not tag a concept, standard or its own, that has
    "PrivateCompany" in its name."""
    names = (name for name in env.filing.dts.concepts if "PrivateCompany" in name)
    facts = [fact for name in names for fact in env.facts_of(name)]
    for fact in facts:
        advice = (
            "is only for private companies that file Form SBSEF. Use the concept for the same item "
            "under public companies' accounting, or remove the fact."
            if env.is_standard(fact.concept)
            else 'has "PrivateCompany" in its name, which marks the concepts for private '
            "companies' own accounting. Rename the extension, or use a standard concept."
        )
        yield fail(fact, "{reported}, but {subject.concept} " + advice)
    if not facts:
        yield require(True, None)
