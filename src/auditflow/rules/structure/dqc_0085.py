"""DQC 0085: deferred taxes have one set of concepts for the balance sheet and one for the note."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import fault
from auditflow.rules.structure.lists import gaap
from auditflow.rules.structure.paths import below
from auditflow.rules.structure.queries import financial_statements, form, shown, undimensioned
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import CALCULATION

_ON_FACE = dqc("0085", 9361)
_ASSET, _LIABILITY = gaap("DeferredIncomeTaxAssetsNet DeferredIncomeTaxLiabilitiesNet")
# Each of the note's concepts, the totals that it must stay out of, and what belongs there instead.
_FOR_THE_NOTE = (
    (dqc("0085", 9364), "us-gaap:DeferredTaxAssetsNet", "Assets", _ASSET),
    (
        dqc("0085", 9365),
        "us-gaap:DeferredTaxAssetsLiabilitiesNet",
        "Assets",
        f"{_ASSET} or {_LIABILITY}",
    ),
    (
        dqc("0085", 9367),
        "us-gaap:DeferredTaxLiabilities",
        "Liabilities LiabilitiesAndStockholdersEquity",
        _LIABILITY,
    ),
)
_FOR_THE_BALANCE_SHEET = (
    (dqc("0085", 9362), _ASSET, "us-gaap:DeferredTaxAssetsNet"),
    (dqc("0085", 9363), _LIABILITY, "us-gaap:DeferredTaxLiabilities"),
)


def sweep(env: Environment) -> Iterator[Check]:
    if form(env) != "8-K":
        yield from _off_the_face(env)
    yield from _out_of_totals(env)
    yield from _in_a_total(env)


def _off_the_face(env: Environment) -> Iterator[Check]:
    for statement in financial_statements(env):
        role, lines = statement.role, shown(env, statement.role)
        found = [(concept, right) for _, concept, _, right in _FOR_THE_NOTE if concept in lines]
        if not found:
            yield _ON_FACE.check("consistent", None, statement=role)
        for concept, right in found:
            message = (
                f"{quoted(env, concept, role)} is on a statement, but its concept is for the tax "
                f"note, before netting by jurisdiction. Tag the line as {right}."
            )
            yield _ON_FACE.check(
                "violation", concept, message, statement=role, path=[lines[concept]]
            )


def _out_of_totals(env: Environment) -> Iterator[Check]:
    for assertion, concept, totals, right in _FOR_THE_NOTE:
        facts = env.facts_of(concept)
        path = below(env.graph, CALCULATION, gaap(totals)).get(concept) if facts else None
        for fact in facts:
            if path is None:
                yield assertion.check("consistent", fact)
                continue
            problem = (
                f"and adds into {quoted(env, path[0].source)}, but its concept is for the tax "
                f"note, before netting by jurisdiction. Tag the balance sheet's line as {right}."
            )
            yield fault(env, assertion, fact, problem, path=path)


def _in_a_total(env: Environment) -> Iterator[Check]:
    for assertion, concept, in_note in _FOR_THE_BALANCE_SHEET:
        for fact in undimensioned(env, concept):
            if parents := env.graph.parents(CALCULATION, concept):
                yield assertion.check("consistent", fact, path=parents)
                continue
            problem = (
                "with a balance sheet concept, but adds into no total. Add it to the calculation "
                "of the line that includes it; or, if it is the tax note's amount before netting "
                f"by jurisdiction, tag it as {in_note}."
            )
            yield fault(env, assertion, fact, problem)


RULE = Rule(
    number="0085",
    title="Deferred tax concepts on the balance sheet",
    description=(
        "The tax note's deferred tax totals, which are before netting by jurisdiction, must not "
        "be presented on a statement (but in an 8-K) or add into total assets or liabilities. The "
        "balance sheet's deferred tax asset and liability, where reported, must add into a total."
    ),
    sweep=sweep,
    idle="the filing has no statements and no deferred taxes",
    relies_on=("statements",),
)
