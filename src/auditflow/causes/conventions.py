"""What XBRL, FASB's calculations and the statement itself say a weight should be."""

from collections.abc import Iterator, Mapping

from auditflow.causes.meanings import balance_of
from auditflow.causes.repairs import Clue
from auditflow.environment import Environment
from auditflow.environment.presentation import is_negated
from auditflow.errors import TaxonomyError
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc


def is_valid_weight(env: Environment, arc: Arc) -> bool:
    """XBRL 2.1, 5.1.1.2: like balances add, and unlike ones subtract."""
    return balance_of(env, arc.source) * balance_of(env, arc.target) * arc.weight >= 0


def is_standard_part(env: Environment, total: str, part: str) -> bool:
    return part in _standard(env).get(total, ())


def standard_weight(env: Environment, total: str, part: str) -> int:
    """0 where FASB has both, or neither."""
    return _standard(env).get(total, {}).get(part, 0)


def weight_clues(env: Environment, arc: Arc) -> Iterator[Clue]:
    """For or against giving a child this weight."""
    sign = 1 if arc.weight > 0 else -1
    siblings = env.graph.children(CALCULATION, arc.source, arc.role)
    siblings = [other for other in siblings if other.target != arc.target]
    balance = balance_of(env, arc.target)
    if balance and balance_of(env, arc.source):
        yield Clue(5.0, "The two concepts' debit and credit balances call for this weight.")
    elif standard := standard_weight(env, arc.source, arc.target):
        yield _clue(3.0, standard == sign, "FASB's standard calculations give it {} weight.")
    elif usual := balance * sum(balance_of(env, other.target) * other.weight for other in siblings):
        yield _clue(1.5, usual * sign > 0, "The sum's other lines of its balance have {} weight.")
    # A statement that prints what it subtracts in brackets does so by a negated label.
    subtracted = [_is_negated(env, other) for other in siblings if other.weight < 0]
    if _is_negated(env, arc) or (subtracted and all(subtracted)):
        agrees = _is_negated(env, arc) == (sign < 0)
        yield _clue(1.0, agrees, "The sign with which the line is printed suggests {} weight.")


def _clue(weight: float, agrees: bool, text: str) -> Clue:
    return Clue(weight if agrees else -weight, text.format("this" if agrees else "the opposite"))


def _is_negated(env: Environment, arc: Arc) -> bool:
    """Whether the child is printed with its sign reversed, relative to its total."""

    def negated(concept: str) -> bool:
        shown = env.graph.parents(PRESENTATION, concept, arc.role)
        return any(map(is_negated, shown))

    return negated(arc.target) != negated(arc.source)


def _standard(env: Environment) -> Mapping[str, Mapping[str, int]]:
    try:
        return env.taxonomy.derived(_standard_signs)
    except TaxonomyError:
        return {}  # one kind of evidence fewer; no check depends on it


def _standard_signs(standard: Dts) -> dict[str, dict[str, int]]:
    """The sign with which each concept enters each total above it; 0 where FASB has both."""
    graph = standard.graph
    signs: dict[str, dict[str, int]] = {}
    for role in graph.roles(CALCULATION):
        for total in graph.sources(CALCULATION, role):
            here, known = {total: 1}, signs.setdefault(total, {})
            for arc in graph.walk(CALCULATION, total, role):
                sign = here[arc.target] = here[arc.source] * (1 if arc.weight > 0 else -1)
                known[arc.target] = sign if known.get(arc.target, sign) == sign else 0
    return signs
