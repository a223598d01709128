"""Whether a cut or an unreadable fact may have taken evidence that would change a check."""

from collections import Counter
from itertools import groupby, pairwise

from auditflow.environment import Environment
from auditflow.environment.relation import Relation
from auditflow.eval.slices import Slice
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.model import Check
from auditflow.xbrl.values import CALCULATION, Dimensions, Fact, axes_in


def gap_in(text: Slice, env: Environment, check: Check) -> str | None:
    """What the check may lack, if anything."""
    relation, fact = check.relation, check.fact
    if not text.lost or fact is None:
        return None
    if concept := _unreadable(text, env, check, fact):
        return f"a value of {concept} cannot be read"
    if check.outcome == "consistent" and _may_mean_another(text, env, check, fact):
        return "the fact that is meant may lie beyond the cut"
    # A sum that has lost a part does not come out exact, unless that part was zero.
    if relation is None or relation.basis == "sign" or relation.computed == fact.amount:
        return None
    if relation.basis == "calculation":
        return _in_calculation(text, env, check, relation)
    return _in_members(text, env, check, relation)


def _unreadable(text: Slice, env: Environment, check: Check, fact: Fact) -> str | None:
    """The concept of a fact that is in the text, bears on the check, and could not be read."""
    basis = check.relation.basis if check.relation else "sign"
    passes = check.outcome == "consistent"
    if basis == "sign" and not passes:
        return None  # a negative value is at fault whatever the others are
    arcs = env.graph.children(CALCULATION, fact.concept, check.case.statement)
    lines = {arc.target for arc in arcs} if basis == "calculation" else set()
    for concept, context in text.instance.garbled:
        if concept != fact.concept and concept not in lines:
            continue
        if context is None:
            if passes:  # a sum that fails is looked into below, as after a cut
                return concept
        elif context.period == fact.period and (
            basis != "calculation" or context.dimensions == fact.dimensions
        ):
            return concept
    return None


def _may_mean_another(text: Slice, env: Environment, check: Check, fact: Fact) -> bool:
    """The question names no dimensions, and a fact that was cut may be the one at fault."""
    if "facts" not in text.lost:
        return False
    unseen = _unseen(text, env, fact)
    if fact.dimensions and () in unseen:
        return True
    if check.case.rule != "0015":
        return False
    axes = {axes_in(other.dimensions) for other in env.facts_of(fact.concept)}
    return any(
        axes_in(dimensions) in axes
        and not allows_negatives(env, fact._replace(dimensions=dimensions))
        for dimensions in unseen
    )


def _in_calculation(text: Slice, env: Environment, check: Check, sum: Relation) -> str | None:
    total = sum.total
    if "calculations" in text.lost:
        runs = [source for source, _ in groupby(arc.source for arc in text.calculation)]
        if len(runs) > len(set(runs)) or runs[-1] == total.concept:
            return "the calculation is cut, and may have more lines"
    if "facts" not in text.lost:
        return None
    absent = [
        arc.target
        for arc in env.graph.children(CALCULATION, total.concept, check.case.statement)
        if all(f.dimensions != total.dimensions for f in env.breakdown(total, arc.target))
    ]
    # In reading order a total follows its lines, so a line that has not come by then is blank.
    passed = max(term.fact.id for term in sum.terms) < total.id
    if absent and not (passed and _in_reading_order(text)):
        return f"the value of {absent[0]} may lie beyond the cut"
    return None


def _in_members(text: Slice, env: Environment, check: Check, sum: Relation) -> str | None:
    total, axis = sum.total, check.case.axis or ""
    axes = tuple(sorted((*axes_in(total.dimensions), axis)))
    cubes = [cube for cube in env.cubes if axis in cube.axes]

    def is_part(dimensions: Dimensions) -> bool:
        return axes_in(dimensions) == axes and set(total.dimensions) <= set(dimensions)

    def in_table(dimensions: Dimensions) -> bool:
        return any(cube.holds(total._replace(dimensions=dimensions)) for cube in cubes)

    parts = [fact.dimensions for fact in env.breakdown(total) if is_part(fact.dimensions)]
    if "members" in text.lost and not all(map(in_table, parts)):
        return f"the members of {axis} are cut"
    if "facts" not in text.lost:
        return None
    if _in_reading_order(text) and text.instance.facts[-1].concept != total.concept:
        return None
    unseen = [d for d in _unseen(text, env, total) if is_part(d)]
    if not text.instance.contexts_first or any(
        in_table(d) or "members" in text.lost for d in unseen
    ):
        return f"the value of a member of {axis} may lie beyond the cut"
    return None


def _unseen(text: Slice, env: Environment, fact: Fact) -> set[Dimensions]:
    """The contexts of a fact's period in which its concept has had no value before the cut."""
    contexts = {c.dimensions for c in text.instance.contexts if c.period == fact.period}
    return contexts - {other.dimensions for other in env.breakdown(fact)}


def _in_reading_order(text: Slice) -> bool:
    """Whether the facts come row by row, as those taken from an inline page do.

    Even with two columns, half of all neighbours then share a concept; few do when shuffled.
    """
    concepts = [fact.concept for fact in text.instance.facts]
    if text.instance.unread or len(set(concepts)) < 4:
        return False
    observed = sum(one == other for one, other in pairwise(concepts)) / (len(concepts) - 1)
    chance = sum((count / len(concepts)) ** 2 for count in Counter(concepts).values())
    return observed - chance > (1 - chance) / 3
