"""Repairs of a line's concept: a deprecated one, or one that does not mean what the label says."""

from collections.abc import Iterator

from auditflow.causes.checks import DEPRECATED
from auditflow.causes.meanings import balance_of, concept_by_label, has_wrong_balance, shown_label
from auditflow.causes.repairs import Clue, Fix
from auditflow.environment import Environment
from auditflow.environment.relation import Relation
from auditflow.environment.successors import replacements
from auditflow.rules.model import Check
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc

_RARITY = 3.0

_NET_INCOME = "us-gaap:NetIncomeLoss"
_FOR_STOCKHOLDERS = "us-gaap:NetIncomeLossAvailableToCommonStockholdersBasic"
# Where the parent's share needs the first, the line that has it now is the whole group's.
_WITH_MINORITY = {
    _NET_INCOME: "us-gaap:ProfitLoss",
    "us-gaap:ComprehensiveIncomeNetOfTax": (
        "us-gaap:ComprehensiveIncomeNetOfTaxIncludingPortionAttributableToNoncontrollingInterest"
    ),
}


def successor_fixes(env: Environment, check: Check) -> Iterator[Fix]:
    """Only where FASB names one successor, of the same nature, that the filing does not yet use."""
    old = check.case.concept
    if check.case.rule != DEPRECATED or old is None:
        return
    names = replacements(env, old)
    if len(names) == 1 and _can_replace(env, old, names[0]):
        clue = Clue(2 * _RARITY + 2, "FASB names it as the only successor.")
        if balance_of(env, old) * balance_of(env, names[0]) >= 0:
            yield Fix("deprecated", old, _RARITY, clues=(clue,), renamed=((old, names[0]),))


def concept_fixes(env: Environment, failed: Relation) -> Iterator[Fix]:
    """A concept of the wrong balance forces a wrong weight; one with one sign forbids the other."""
    if failed.basis not in ("calculation", "sign"):
        return
    for old in dict.fromkeys(fact.concept for fact in failed.facts if fact.amount):
        new = concept_by_label(env, old)
        if new == old or not (has_wrong_balance(env, old) or failed.basis == "sign"):
            continue
        if renamed := _making_room(env, old, new, "attributable" in shown_label(env, old)):
            arcs = _against_balances(env, old, renamed[-1][1])
            clue = Clue(2 * _RARITY, "The line's label names that concept.")
            reversed_arcs = tuple(arc._replace(weight=-arc.weight) for arc in arcs)
            yield Fix("concept", old, _RARITY, (), arcs, reversed_arcs, (clue,), renamed, True)


def _making_room(
    env: Environment, old: str, new: str, is_parents_share: bool
) -> tuple[tuple[str, str], ...]:
    """The replacements that give a line its concept, which the line above may have taken."""
    if _can_replace(env, old, new):
        return ((old, new),)
    if is_parents_share and new in _WITH_MINORITY and _can_replace(env, new, _WITH_MINORITY[new]):
        return (new, _WITH_MINORITY[new]), (old, new)
    is_total = not is_parents_share and env.graph.children(CALCULATION, old)
    if is_total and _can_replace(env, old, _WITH_MINORITY.get(new, new)):
        return ((old, _WITH_MINORITY[new]),)
    if is_parents_share and new == _NET_INCOME and _can_replace(env, old, _FOR_STOCKHOLDERS):
        return ((old, _FOR_STOCKHOLDERS),)
    return ()


def _against_balances(env: Environment, old: str, new: str) -> tuple[Arc, ...]:
    """The calculation's arcs whose weight the new concept's balance would forbid."""
    ends = [(arc, arc.source) for arc in env.graph.parents(CALCULATION, old)]
    ends += [(arc, arc.target) for arc in env.graph.children(CALCULATION, old)]
    own = balance_of(env, new)
    return tuple(arc for arc, other in ends if own * balance_of(env, other) * arc.weight < 0)


def _can_replace(env: Environment, old: str, new: str) -> bool:
    was, now = env.concept(old), env.concept(new)
    if was is None or now is None or _is_used(env, new):
        return False
    is_same_type = was.types[:1] == now.types[:1] or (was.is_monetary and now.is_monetary)
    is_text = "stringItemType" in was.types and not env.facts_of(old)
    nature = [(each.kind, each.period_type, each.abstract) for each in (was, now)]
    return (is_same_type or is_text) and nature[0] == nature[1]


def _is_used(env: Environment, concept: str) -> bool:
    graph = env.graph
    shown = graph.parents(PRESENTATION, concept) or graph.children(PRESENTATION, concept)
    return bool(shown or env.facts_of(concept))
