"""Gathering the changes that have one cause, so that each cause is one case."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.history import line_of
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.earlier.comparisons import Comparison
from auditflow.rules.tieout.earlier.reasons import Reasons
from auditflow.xbrl.values import CALCULATION

_WIDESPREAD = 8  # unexplained changes to one period, beyond which the period is the case


class Fold(NamedTuple):
    changes: list[Comparison]  # the first stands for all
    reason: Indicator | None = None


def folded(env: Environment, changed: Sequence[Comparison], reasons: Reasons) -> Iterator[Fold]:
    by_reason: dict[Indicator | None, list[Comparison]] = {}
    for comparison in changed:
        by_reason.setdefault(reasons.of(comparison), []).append(comparison)
    by_period: dict[object, list[list[Comparison]]] = {}
    for group in _linked(by_reason.pop(None, [])):
        group = _parts_first(env, group)
        if group[0].slip:
            yield Fold(group)
        else:
            by_period.setdefault(group[0].fact.period.end, []).append(group)
    for groups in by_period.values():
        if len(groups) > _WIDESPREAD:
            yield Fold([comparison for group in groups for comparison in group])
        else:
            yield from map(Fold, groups)
    for reason, group in by_reason.items():
        yield Fold(sorted(group, key=lambda c: (bool(c.slip), -abs(c.change))), reason)


def _linked(changed: Sequence[Comparison]) -> list[list[Comparison]]:
    """By one amount, as a line and its totals; or as one line's periods and members."""
    if not changed[1:]:
        return [list(changed)] if changed else []
    from networkx.utils import UnionFind

    links: UnionFind[Hashable] = UnionFind()
    for comparison in changed:
        fact = comparison.fact
        links.union(fact.id, (fact.period.end, fact.unit, abs(comparison.change)))
        links.union(fact.id, (line_of(fact), comparison.slip))
        links.union(fact.id, (fact.concept, fact.period, comparison.slip))
    groups: dict[Hashable, list[Comparison]] = {}
    for comparison in changed:
        groups.setdefault(links[comparison.fact.id], []).append(comparison)
    return list(groups.values())


def _parts_first(env: Environment, group: list[Comparison]) -> list[Comparison]:
    """A total only follows its parts."""
    concepts = {comparison.fact.concept for comparison in group}

    def rank(comparison: Comparison) -> tuple[bool, bool, int]:
        fact = comparison.fact
        is_total = not concepts.isdisjoint(env.graph.descendants(CALCULATION, fact.concept))
        return not comparison.slip, is_total, -len(fact.dimensions)

    return sorted(group, key=rank) if group[1:] else group
