from datetime import date

from auditflow.environment import Environment
from auditflow.environment.cover import as_flag, stated_end
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import DOMICILE, TAX_JURISDICTION
from auditflow.rules.dqc.names import STATUTORY_TAX
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import Barred

RULE = dqc_rule(
    "0234",
    "The home jurisdiction in the tax reconciliation",
    kind="structure",
    idle="the filing has no cross-border tax effect, and need not name its tax domicile",
)

_EFFECTS = ("Beat", "Fdii", "Gilti", "CrossBorderOther", "CrossBorderTaxEffect")
_REQUIRED_FROM, _IF_EMERGING_FROM = date(2025, 12, 15), date(2026, 12, 15)

RULE.table(
    """The effects of cross-border tax laws, such as GILTI, FDII and BEAT, must not be tagged with
    the tax jurisdiction axis, as amounts or as percentages.""",
    *(
        Barred(
            number,
            " ".join(f"EffectiveIncomeTaxRateReconciliation{name}{unit}" for name in _EFFECTS),
            TAX_JURISDICTION,
            "cross-border tax laws are those of the home country alone. Remove the axis.",
            nils=False,
        )
        for number, unit in ((10928, "Amount"), (10929, "Percent"))
    ),
    since=2024,
)


@RULE.assertion(10930, since=2024)
def domicile_is_named(env: Environment) -> Conditions:
    """A filing that reports tax at the statutory rate must name its tax domicile, for periods that
    end from 15 December 2025 on, or a year later for an emerging growth company."""
    if not (taxes := env.facts_of(STATUTORY_TAX, ())):
        return
    is_emerging = any(map(as_flag, env.facts_of("dei:EntityEmergingGrowthCompany", ())))
    is_named = bool(env.facts_of(DOMICILE, ()))
    if is_named or stated_end(env) >= (_IF_EMERGING_FROM if is_emerging else _REQUIRED_FROM):
        yield require(
            is_named,
            max(taxes, key=lambda tax: tax.period.end or date.min),
            "{reported}, but nothing says which country's rate that is. Tag {domicile:concept}, "
            "without dimensions, with the country as its value, such as country:US.",
            domicile=DOMICILE,
        )
