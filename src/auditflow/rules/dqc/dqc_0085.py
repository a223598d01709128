from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, all_but, fail, require
from auditflow.xbrl.values import CALCULATION, concepts

RULE = dqc_rule(
    "0085",
    "Deferred tax concepts on the balance sheet",
    kind="structure",
    idle="the filing has no statements and no deferred taxes",
    relies_on=("statements",),
)

_ASSET, _LIABILITY = concepts("DeferredIncomeTaxAssetsNet DeferredIncomeTaxLiabilitiesNet")
_NOTE_ASSET, _NOTE_LIABILITY = concepts("DeferredTaxAssetsNet DeferredTaxLiabilities")
# Each of the note's concepts, the totals that it must stay out of, and what belongs there instead.
_FOR_THE_NOTE = (
    (9364, _NOTE_ASSET, "Assets", _ASSET),
    (9365, "us-gaap:DeferredTaxAssetsLiabilitiesNet", "Assets", f"{_ASSET} or {_LIABILITY}"),
    (9367, _NOTE_LIABILITY, "Liabilities LiabilitiesAndStockholdersEquity", _LIABILITY),
)
_BUT = "but its concept is for the tax note, before netting by jurisdiction."


@RULE.assertion(9361, forms=all_but("8-K"))
def note_totals_not_presented(env: Environment) -> Conditions:
    """The tax note's deferred tax totals, which are before netting by jurisdiction, must not be
    presented on a statement, but in an 8-K."""
    for statement in env.financial_statements:
        role, lines = statement.role, env.shown(statement.role)
        found = [(concept, right) for _, concept, _, right in _FOR_THE_NOTE if concept in lines]
        if not found:
            yield require(True, None).at(role)
        for concept, right in found:
            text = f'{{subject:line}} is on "{{title}}", {_BUT} Tag the line as {right}.'
            yield fail(concept, text, title=statement.title).at(role).citing([lines[concept]])


@RULE.assertion()
def note_totals_not_added(env: Environment) -> Conditions:
    """Nor may they add into total assets or liabilities."""
    for number, concept, totals, right in _FOR_THE_NOTE:
        facts = env.facts_of(concept)
        path = below(env.graph, CALCULATION, concepts(totals)).get(concept, ()) if facts else ()
        for fact in facts:
            condition = require(
                not path,
                fact,
                "{reported} and adds into {top:label}, "
                f"{_BUT} Tag the balance sheet's line as {right}.",
                top=path and path[0].source,
            )
            yield condition.numbered(number).citing(path)


@RULE.assertion()
def balances_in_a_total(env: Environment) -> Conditions:
    """The balance sheet's deferred tax asset and liability, where reported, must add into a
    total."""
    for number, concept, other in (9362, _ASSET, _NOTE_ASSET), (9363, _LIABILITY, _NOTE_LIABILITY):
        for fact in env.facts_of(concept, dimensions=()):
            parents = env.graph.parents(CALCULATION, concept)
            condition = require(
                parents,
                fact,
                "{reported} with a balance sheet concept, but adds into no total. Add it to the "
                "calculation of the line that includes it; or, if it is the tax note's amount "
                f"before netting by jurisdiction, tag it as {other}.",
            )
            yield condition.numbered(number).citing(parents)
