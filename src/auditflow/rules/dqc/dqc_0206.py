from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.face import on_face
from auditflow.rules.dqc.locations import lines_on
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0206",
    "An expense caption that no statement has",
    kind="structure",
    idle="no expense is disaggregated by its caption",
    relies_on=("statements",),
)

_AXIS = "us-gaap:DisaggregationOfIncomeStatementExpenseCaptionIdentifierAxis"


@RULE.assertion(10721, since=2025)
def captions_are_expenses(env: Environment) -> Conditions:
    """Each member of the axis of expense captions must name a concept that a statement presents,
    and that is a debit for a period."""
    for line, fact in lines_on(env, _AXIS).items() if env.financial_statements else ():
        shown = env.concept(line) if line in on_face(env) else None
        yield require(
            shown and (shown.period_type, shown.balance) == ("duration", "debit"),
            fact,
            '{reported} for the caption "{line}", but no statement has an expense with that '
            "concept. On {axis}, give the name of the concept that the income statement uses for "
            "the caption.",
            line=line,
            axis=_AXIS,
        ).at(axis=_AXIS)
