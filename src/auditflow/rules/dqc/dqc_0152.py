from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Unfit

RULE = dqc_rule(
    "0152",
    "A list of years on the tax period axis",
    kind="structure",
    idle="no fact is on the tax period axis",
)


def _lists_years(env: Environment, name: str) -> bool:
    concept = env.concept(name)
    return concept is not None and concept.standard and "gYearListItemType" in concept.types


RULE.table(
    """A standard concept whose value is a list of years, such as the open tax years, must not be
    tagged with the tax period axis.""",
    Unfit(
        10116,
        "TaxPeriodAxis",
        _lists_years,
        "its value is itself a list of years. Remove the axis, and give all the years in one fact "
        "of {subject:concept}, with spaces between them.",
    ),
)
