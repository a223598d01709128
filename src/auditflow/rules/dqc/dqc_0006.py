from auditflow.environment import Environment
from auditflow.environment.cover import cover_text, is_transition_report, stated_ends
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require, skip

RULE = dqc_rule(
    "0006",
    "The length of the report's period",
    kind="structure",
    severity="error",
    idle="the cover names no fiscal period, or has several forms or period end dates",
)

_HALF, _YEAR = (155, 205), (340, 390)
_DAYS = {"Q1": (65, 115), "Q2": _HALF, "H1": _HALF, "Q3": (245, 295)}
_DAYS |= dict.fromkeys(("FY", "Q4", "H2"), _YEAR)
_COVER = """AmendmentDescription AmendmentFlag CurrentFiscalYearEndDate DocumentPeriodEndDate
    DocumentFiscalYearFocus DocumentFiscalPeriodFocus DocumentType EntityRegistrantName
    EntityCentralIndexKey EntityFilerCategory"""


@RULE.assertion(14)
def period_fits_the_focus(env: Environment) -> Conditions:
    """In a periodic or current report, the main facts of the cover and every text block, other than
    those on executives' pay and trading, must be for the year to date: 65 to 115 days for Q1, 155
    to 205 for Q2, 245 to 295 for Q3, and 340 to 390 for a year. Transition reports, a cover with
    several forms or dates, and a filing with the extension InceptionDate are excused."""
    focus = cover_text(env, "DocumentFiscalPeriodFocus")
    if not focus and env.form in ("10-K", "10-Q") and env.cover_fact("EntityFilerCategory"):
        raise UndecidedError("the filing has no dei:DocumentFiscalPeriodFocus to give its period")
    if focus not in _DAYS:
        return
    if excuse := _excuse(env):
        yield skip(None, excuse)
        return
    least, most = _DAYS[focus]
    names = (*(f"dei:{name}" for name in _COVER.split()), *_text_blocks(env))
    facts = [fact for name in names for fact in env.facts_of(name)]
    for fact in [f for f in facts if not least <= f.period.days <= most] or facts[:1]:
        yield require(
            least <= fact.period.days <= most,
            fact,
            "{subject:label} is tagged for {period}, which is {subject.period.days} days, but a "
            "report for {focus} covers {least} to {most} days. Tag it for the fiscal year to date, "
            "or correct dei:DocumentFiscalPeriodFocus. If the period is short because the company "
            "began in it, tag an extension named InceptionDate; for a transition report, set "
            "dei:DocumentTransitionReport to true.",
            period=str(fact.period).replace("/", " to "),
            focus=focus,
            least=least,
            most=most,
        )


def _excuse(env: Environment) -> str | None:
    if len(env.facts_of("dei:DocumentType")) > 1 or len(stated_ends(env)) > 1:
        return "the cover has several forms or period end dates"
    if "T" in env.form or is_transition_report(env) or env.has_flag("TransitionReport"):
        return "a transition report may cover any period"
    return "the company began within the period" if env.has_flag("InceptionDate") else None


def _text_blocks(env: Environment) -> list[str]:
    return [
        name
        for name, concept in env.filing.dts.concepts.items()
        if "textBlockItemType" in concept.types and not name.startswith("ecd:")
    ]
