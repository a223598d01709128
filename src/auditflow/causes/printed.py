"""Repairs that the printed page or a figure's size calls for, where no sum need fail."""

from collections.abc import Iterator

from auditflow.causes.negated_labels import negating
from auditflow.causes.repairs import FactChange, Fix, copies, transformed
from auditflow.environment import Environment
from auditflow.environment.entry_errors import SIGN, correction_to
from auditflow.environment.page import printed_tables
from auditflow.environment.presentation import is_negated
from auditflow.rules.model import Check
from auditflow.rules.tieout.ties import page
from auditflow.xbrl.values import PRESENTATION, Fact, Period

DATES = page.RULE.code(2)
_RARITY = 4.0
_MAX_PERIODS = 3


def printed_fixes(env: Environment, check: Check) -> Iterator[Fix]:
    fact = check.fact
    if fact is None or not fact.value or check.relation:
        return
    # The page's checks cite the figures that are wrong in the same way; the others, their evidence.
    is_page = check.case.rule == page.RULE.number
    facts = [fact, *(check.related if is_page else ())]
    if check.case.code == DATES:
        for period in _periods_beside(env, fact)[:_MAX_PERIODS]:
            yield from _dated(env, facts, period)
    elif not is_page and is_typed_as_percent(env, fact):
        yield Fix("scale", fact.concept, 1.0, transformed(env, facts, lambda amount: amount / 100))
    elif check.expected:
        factor = check.expected / fact.amount
        kind, rarity, _ = correction_to(fact, check.expected)
        if factor == -1 or factor.normalize().as_tuple()[:2] == (0, (1,)):
            changes = transformed(env, facts, lambda amount: amount * factor)
            kind = "sign" if factor < 0 else "scale"
            yield Fix(kind, fact.concept, min(rarity, _RARITY), changes)
        if kind == "sign" and is_page:
            yield from _unlabelled(env, check, fact)


def is_typed_as_percent(env: Environment, fact: Fact) -> bool:
    """7.5 for 7.5%. Contracts do have thresholds of two or three hundred percent."""
    return is_percent(env, fact) and 4 < fact.amount <= 100


def is_percent(env: Environment, fact: Fact) -> bool:
    concept = env.concept(fact.concept)
    return concept is not None and "percentItemType" in concept.types


def _unlabelled(env: Environment, check: Check, fact: Fact) -> Iterator[Fix]:
    """The tag is right, and the brackets on the page need a negated label."""
    arcs = env.graph.parents(PRESENTATION, fact.concept, check.case.statement)
    if fact.amount > 0 and len(arcs) == 1 and not is_negated(arcs[0]):
        new = (negating(arcs[0]),)
        yield Fix("negated_label", fact.concept, SIGN.rarity + 1, (), tuple(arcs), new)


def _periods_beside(env: Environment, fact: Fact) -> list[Period]:
    """Those of the other figures in its column, the nearest first, and then in its row."""
    found: list[tuple[bool, int, Period]] = []
    for table in printed_tables(env):
        for own in (figure for figure, tag in table.numbers if tag.id == fact.id):
            for figure, other in table.numbers:
                period = other.period
                if fact.period.is_instant:
                    period = Period(None, period.end)
                is_alike = period.is_instant == fact.period.is_instant and period != fact.period
                if is_alike and (figure.column == own.column or figure.row == own.row):
                    found.append((figure.column != own.column, abs(figure.row - own.row), period))
    return list(dict.fromkeys(period for *_, period in sorted(found, key=lambda each: each[:2])))


def _dated(env: Environment, facts: list[Fact], period: Period) -> Iterator[Fix]:
    """The tags that the page contradicts, and then these with their repeats."""
    repeats = list({copy.id: copy for fact in facts for copy in copies(env, fact)}.values())
    for tags in dict.fromkeys((tuple(repeats), tuple(facts))):
        changes = tuple(FactChange(tag, tag._replace(period=period)) for tag in tags)
        yield Fix("period", facts[0].concept, _RARITY + (len(tags) < len(repeats)), changes)
