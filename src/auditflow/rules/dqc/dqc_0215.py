from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.replacements import replacement_phrase
from auditflow.rules.kit import Conditions, fail, require
from auditflow.taxonomy.addresses import main_schema
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import local_name

RULE = dqc_rule(
    "0215",
    "An extension with a standard concept's name",
    kind="structure",
    idle="the filing has no extension concept",
)


@RULE.assertion(10742)
def names_are_new(env: Environment) -> Conditions:
    """An extension concept must not have the name of a US-GAAP concept, whatever its capitals."""
    own = [concept.name for concept in env.filing.dts.concepts.values() if not concept.standard]
    if not own or env.taxonomy.year is None:
        return
    standard = env.taxonomy.derived(_by_lower_case, main_schema)
    twins = {name: twin for name in own if (twin := standard.get(local_name(name).lower()))}
    for name, twin in twins.items():
        successor = replacement_phrase(env, twin)
        instead = "{successor}, which replaces it" if successor else "that concept"
        advice = f"If it means the same, use {instead}; otherwise rename it to show how it differs."
        if not (env.facts_of(name) or env.statements_showing(name)):
            advice = "No statement or note shows it, so remove it from the filing's schema."
        yield fail(
            name,
            "The extension {subject:concept} has the name of {twin}. " + advice,
            twin=twin,
            successor=successor,
        ).citing(related=env.facts_of(name)[:1])
    if not twins:
        yield require(True, None)


def _by_lower_case(standard: Dts) -> dict[str, str]:
    names = (name for name in standard.concepts if name.startswith("us-gaap:"))
    return {local_name(name).lower(): name for name in names}
