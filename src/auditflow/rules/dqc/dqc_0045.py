from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import ANY_SECTION
from auditflow.rules.kit.shapes import Section
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0045",
    "Cash flows of continuing operations in the wrong section",
    kind="structure",
    idle="the filing calculates no investing or financing cash flow of continuing operations, "
    "or is not a periodic report",
    relies_on=("calculations",),
)


def _total(kind: str) -> str:
    return f"NetCashProvidedByUsedIn{kind.title()}ActivitiesContinuingOperations"


def _strays(number: int, home: str, section: str) -> Section:
    return Section(
        number,
        CALCULATION,
        _total(section),
        ConceptList(Under(_total(home), arcrole=CALCULATION), but=ConceptList(ANY_SECTION)),
        f"adds into {{top}}, but US-GAAP counts its concept, {{subject}}, among {home} activities. "
        f"Move the line to {home} activities, or retag it with a concept for {section} activities.",
    )


RULE.table(
    """The investing and the financing cash flow of continuing operations must not include what
    FASB adds into either of the other two sections. A few flows, such as deposits and capitalized
    interest, may go in any section.""",
    _strays(6835, "operating", "investing"),
    _strays(6836, "financing", "investing"),
    _strays(6837, "investing", "financing"),
    _strays(6838, "operating", "financing"),
)
