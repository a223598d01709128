import re

from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import Fact, concepts, local_name

RULE = dqc_rule(
    "0156",
    "Basic and diluted in one extension",
    kind="structure",
    idle="no number is tagged with an extension concept",
)


@RULE.assertion(10074)
def basic_and_diluted_apart(env: Environment) -> Conditions:
    """A number must not be tagged with an extension concept whose name has "BasicAndDiluted". An
    amount that is both is tagged twice, with the standard basic and diluted concepts."""
    for name, concept in env.filing.dts.concepts.items():
        if concept.standard or not (facts := [f for f in env.facts_of(name) if f.unit]):
            continue
        if "basicanddiluted" not in local_name(name).lower():
            yield require(True, name)
            continue
        for fact in facts:
            yield fail(
                fact,
                "{reported} with one extension concept for both the basic and the diluted amount. "
                "Tag the number twice, with US-GAAP's basic concept and with its diluted one, such "
                "as {pair[0]} and {pair[1]}.",
                pair=concepts(_pair(fact)),
            )


def _pair(fact: Fact) -> str:
    """The likeliest, by the fact's unit and the words of its concept."""
    name, unit = local_name(fact.concept).lower(), fact.unit or ""
    if unit == "shares":
        return """WeightedAverageNumberOfSharesOutstandingBasic
            WeightedAverageNumberOfDilutedSharesOutstanding"""
    if "/" not in unit and not re.search("per.*(share|unit)", name):
        return """NetIncomeLossAvailableToCommonStockholdersBasic
            NetIncomeLossAvailableToCommonStockholdersDiluted"""
    if "continu" in name:
        part = "DiscontinuedOperationsNetOfTax" if "discontinu" in name else "ContinuingOperations"
        return f"IncomeLossFrom{part}PerBasicShare IncomeLossFrom{part}PerDilutedShare"
    return "EarningsPerShareBasic EarningsPerShareDiluted"
