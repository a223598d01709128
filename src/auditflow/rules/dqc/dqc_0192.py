from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import PRESENTATION, concepts

RULE = dqc_rule(
    "0192",
    "An accelerated filer's balance sheet without its scale",
    kind="structure",
    severity="error",
    idle="the filing is not an accelerated filer's report with a balance sheet",
    relies_on=("statements",),
)

_HEADINGS = concepts(
    """StatementOfFinancialPositionAbstract AssetsAbstract LiabilitiesAbstract
    LiabilitiesAndStockholdersEquityAbstract"""
)


@RULE.assertion(10620)
def some_amount_is_a_million(env: Environment) -> Conditions:
    """The first balance sheet of an accelerated or large accelerated filer must have an amount of
    at least a million without dimensions. The finding is on the filer's category."""
    for category in env.facts_of("dei:EntityFilerCategory", ()):
        if category.text not in ("Large Accelerated Filer", "Accelerated Filer"):
            continue
        for sheet in [s for s in env.main_statements if _is_balance_sheet(env, s)][:1]:
            lines = filter(env.is_monetary, below(env.graph, PRESENTATION, _HEADINGS, sheet.role))
            facts = (fact for line in lines for fact in env.numbers_of(line, ()))
            if largest := max(facts, key=lambda fact: fact.amount, default=None):
                yield require(
                    largest.amount >= 1_000_000,
                    category,
                    'The filer\'s category is {subject}, but the largest amount of "{title}" is '
                    "{largest}, for {largest:label}. If the statements are in thousands or "
                    "millions, give their amounts a scale of 3 or 6; otherwise correct the "
                    "category.",
                    title=sheet.title,
                    largest=largest,
                ).citing(related=[largest])


def _is_balance_sheet(env: Environment, statement: Statement) -> bool:
    is_named = "balancesheet" in statement.name or "financialposition" in statement.name
    return is_named or _HEADINGS[0] in env.shown(statement.role)
