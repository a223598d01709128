from auditflow.environment import Environment
from auditflow.environment.cover import period_end_fact
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.dqc_0036 import agrees_with_context
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0033",
    "Facts of the cover in another period",
    kind="structure",
    severity="error",
    idle="the filing has no cover",
)

_OWN_DATES = frozenset(
    f"dei:{name}"
    for name in (
        *("EntityCommonStockSharesOutstanding", "EntityPublicFloat", "DocumentPeriodEndDate"),
        *("EntityNumberOfEmployees", "EntityListingDepositoryReceiptRatio"),
        *("AuditorLocation", "AuditorName", "AuditorFirmId"),
    )
)


@RULE.assertion(2)
def cover_has_one_period(env: Environment) -> Conditions:
    """Each fact of the cover must end on the same day as the context of the
    period end date. The shares outstanding, the public float, the employees, the ratio of
    depositary receipts, the auditor and subsequent events may have dates of their own."""
    facts = [
        fact
        for name in env.filing.dts.concepts
        if name.startswith("dei:") and name not in _OWN_DATES
        for fact in env.facts_of(name)
        if not fact.member("us-gaap:SubsequentEventTypeAxis")
    ]
    if not facts:
        return
    if not agrees_with_context(cover := period_end_fact(env)):
        raise UndecidedError("the period end date itself is in doubt, which rule 0036 reports")
    for fact in [f for f in facts if f.period.end != cover.period.end] or facts[:1]:
        yield require(
            fact.period.end == cover.period.end,
            fact,
            "{subject:concept} is tagged for a period that ends on {subject.period.end}, but the "
            "report's period ends on {end}. Move it to the context of dei:DocumentPeriodEndDate, "
            "or correct that date and its context.",
            end=cover.period.end,
        )
