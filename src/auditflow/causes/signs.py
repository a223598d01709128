"""What a line's concept and label say of its sign, and the negated labels that go with a change."""

import re
from collections.abc import Iterator

from auditflow.causes.repairs import Fix
from auditflow.environment import Environment
from auditflow.environment.page import printed_tables
from auditflow.environment.tables import tables
from auditflow.errors import TaxonomyError
from auditflow.rules.tieout.ties.magnitudes import is_adjustment
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc, Fact, local_name

# Concepts whose positive value is a profit or an inflow, and the words for either side.
_RESULT = re.compile(
    "^(Net|Operating)?IncomeLoss(?!.*(Noncontrolling|EquityMethodInvestments$))|^ProfitLoss"
    "|^IncomeLossFromContinuingOperations|^ComprehensiveIncomeNet|^NetCashProvidedByUsedIn"
    "|^GrossProfit|AccumulatedDeficit$|^EarningsPerShare"
)
_TAX = re.compile(r"income[ -]tax")
_DOWN = re.compile(r"\b(loss(es)?|used|deficit)\b")
_UP = re.compile(r"\b(income|profit|gain|earnings|provided|margin)\b")
_EITHER_WAY = re.compile(r"\bchanges? in\b|\((liabilit|asset|decrease|increase|benefit|expense)")
_NEVER_NEGATIVE = re.compile(
    "^(Revenues|RevenueFromContractWithCustomer.*Tax|Assets|Liabilities|InventoryNet"
    "|ShareBasedCompensation|DefinedBenefitPlanFairValueOfPlanAssets)$"
)

_NEGATED = {
    None: "negatedLabel",
    "label": "negatedLabel",
    "verboseLabel": "negatedLabel",
    "terseLabel": "negatedTerseLabel",
    "totalLabel": "negatedTotalLabel",
    "netLabel": "negatedNetLabel",
    "periodStartLabel": "negatedPeriodStartLabel",
    "periodEndLabel": "negatedPeriodEndLabel",
}
_PLAIN: dict[str | None, str | None] = {new: old for old, new in reversed(_NEGATED.items())}


def is_absurd_sign(env: Environment, fact: Fact, changed: set[int]) -> bool:
    """Negative inventory, or a profit on a line that is called a loss."""
    line = env.numbers_of(fact.concept, fact.dimensions)
    has_precedent = any(f.id not in changed and f.amount * fact.amount > 0 for f in line)
    if fact.amount > 0:
        return not has_precedent and is_called_a_loss(env, fact.concept)
    is_alone = changed <= {tag.id for tag in env.duplicates(fact)}
    is_usual = is_adjustment(fact) or bool(fact.dimensions and has_precedent and is_alone)
    return not is_usual and _is_never_negative(env, fact.concept)


def is_called_a_loss(env: Environment, concept: str) -> bool:
    """By a label such as `Net loss`, which allows for no profit."""
    label = _TAX.sub("", shown_label(env, concept))
    is_result = _RESULT.search(local_name(concept)) or label.startswith(("net loss", "total loss"))
    is_minority = "attributable to non" in label  # statements print its share with either sign
    return bool(is_result and not is_minority and _DOWN.search(label) and not _UP.search(label))


def shown_label(env: Environment, concept: str) -> str:
    """In lower case, where a reader first meets the line."""
    statement = next(iter(env.statements_showing(concept)), None)
    return env.label(concept, statement and statement.role).lower().strip()


def may_be_meant(env: Environment, fact: Fact) -> bool:
    """Whether a forbidden sign may be the true one, so that it is the concept that is wrong.

    The label may allow both, as `Net deferred tax assets (liabilities)` does. Or a concept that
    adds to a roll-forward's balance is used for a line that takes from it.
    """
    own = env.concept(fact.concept)
    if _EITHER_WAY.search(shown_label(env, fact.concept)):
        return True
    for line in env.graph.parents(PRESENTATION, fact.concept) if own and fact.period.start else ():
        arcs = env.graph.children(PRESENTATION, line.source, line.role)
        opening = (env.concept(a.target) for a in arcs if a.preferred_label == "periodStartLabel")
        is_added = any(c and own and own.balance and c.balance == own.balance for c in opening)
        if is_added and not is_negated(line):
            return True
    return False


def _is_never_negative(env: Environment, concept: str) -> bool:
    try:
        is_listed = concept in env.taxonomy.non_negative
    except TaxonomyError:
        is_listed = False
    return is_listed or bool(_NEVER_NEGATIVE.match(local_name(concept)))


def is_negated(arc: Arc) -> bool:
    return (arc.preferred_label or "").startswith("negated")


def negating(arc: Arc) -> Arc:
    return arc._replace(preferred_label=_NEGATED.get(arc.preferred_label, "negatedLabel"))


def with_negated_labels(env: Environment, fix: Fix) -> Fix:
    """A line that was tagged as it is printed, in brackets, keeps them through a negated label."""
    if fix.kind != "sign" or not fix.changes:
        return fix
    arcs = tuple(
        arc
        for arc, line in _whole_lines(env, fix)
        if not is_negated(arc) and _is_in_brackets(env, fix, arc.role, line)
    )
    return fix._replace(removed=fix.removed + arcs, added=fix.added + tuple(map(negating, arcs)))


def without_negated_labels(env: Environment, fix: Fix) -> Fix:
    """A loss that was tagged as positive had its brackets from a label that it no longer needs."""
    if fix.kind != "sign" or not fix.changes or fix.changes[0].after.amount > 0:
        return fix
    arcs = tuple(arc for arc, _ in _whole_lines(env, fix) if is_negated(arc))
    plain = (arc._replace(preferred_label=_PLAIN.get(arc.preferred_label)) for arc in arcs)
    return fix._replace(removed=fix.removed + arcs, added=(*fix.added, *plain))


def _whole_lines(env: Environment, fix: Fix) -> Iterator[tuple[Arc, list[Fact]]]:
    """The places that show the line, and none of its values but those that change."""
    concept = fix.changes[0].after.concept
    changed = {change.after.id for change in fix.changes}
    for arc in env.graph.parents(PRESENTATION, concept):
        table = tables(env).get(arc.role)
        shown = [f for f in table.cells.get(concept, {}).values() if f.value] if table else []
        if shown and all(fact.id in changed for fact in shown):
            yield arc, shown


def _is_in_brackets(env: Environment, fix: Fix, role: str, line: list[Fact]) -> bool:
    """Whether the page shows the line as it is tagged now. With no page, whether it seems to."""
    if env.filing.page.tables:
        ids = {tag.id for fact in line for tag in env.duplicates(fact)}
        printed = [
            figure.is_negative == (fact.amount < 0)
            for table in printed_tables(env)
            for figure, fact in table.numbers
            if fact.id in ids and table.role in (role, None)
        ]
        return bool(printed) and all(printed) and any(fact.amount < 0 for fact in line)
    if any(fact.amount > 0 for fact in line):
        return False
    if any(arc.arcrole == CALCULATION for arc in fix.added):
        return True
    arcs = env.graph.parents(CALCULATION, line[0].concept, role)
    subtracted = (
        other.target
        for arc in arcs
        for other in env.graph.children(CALCULATION, arc.source, role)
        if arc.weight < 0 and other.weight < 0
    )
    beside = (arc for name in subtracted for arc in env.graph.parents(PRESENTATION, name, role))
    return any(map(is_negated, beside)) if arcs else len(line) > 1
