"""A case's sections: whole, cut as FinMR's are, or damaged in other ways."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.eval.building.gold import Gold
from auditflow.eval.building.writer import Origin, Sections, describe
from auditflow.eval.choices import Variant
from auditflow.eval.query import SECTION_LIMIT
from auditflow.xbrl.amounts import rounded, step
from auditflow.xbrl.values import (
    ALL,
    CALCULATION,
    DIMENSION_DOMAIN,
    DOMAIN_MEMBER,
    HYPERCUBE_DIMENSION,
    Arc,
    Fact,
)


class Version(NamedTuple):
    damage: str
    sections: dict[str, str]
    survived: bool  # the text has the fact, its parts and what relates them, and nothing false


def versions(
    env: Environment, origin: Origin, gold: Gold, variant: Variant, dice: Random
) -> Iterator[Version]:
    arcs = _arcs(env, gold.role)
    lines = {end for arc in arcs for end in arc[2:4] if not end.startswith("dei:")}
    lines.add(gold.fact.concept)
    rivals = {fact for rival in gold.rivals for fact in env.duplicates(rival)}
    facts = [fact for fact in env.filing.facts if fact.concept in lines and fact not in rivals]

    def texts(sections: Sections) -> dict[str, str]:
        schema = "" if gold.rule == "0117" else sections.texts["schema"]  # as in FinMR
        return sections.texts | {"schema": schema, "taxonomy": describe(env, gold.fact.concept)}

    whole = Sections(env, origin, arcs, facts)

    def cut(limits: dict[str, int]) -> Version:
        kept = {name: text[: limits.get(name)] for name, text in texts(whole).items()}
        ends = {item for item, (section, end) in whole.ends.items() if end <= len(kept[section])}
        survived = all(ends.intersection(any_of) for any_of in _evidence(env, gold, arcs))
        return Version("none" if kept == texts(whole) else "cut", kept, survived)

    if variant is Variant.CUT:
        yield cut(dict.fromkeys(whole.texts, SECTION_LIMIT))
        return
    yield Version("none", texts(whole), True)
    if variant is Variant.DAMAGED:
        section = dice.choice(["instance", "instance", _STRUCTURE.get(gold.rule, "instance")])
        yield cut({section: int(len(whole.texts[section]) * dice.uniform(0.5, 1))})
        for damage, changed in _damaged(env, gold, facts, dice):
            yield Version(damage, texts(Sections(env, origin, arcs, changed)), False)


_STRUCTURE = {"0117": "definition", "0126": "calculation"}


def _damaged(
    env: Environment, gold: Gold, facts: Sequence[Fact], dice: Random
) -> Iterator[tuple[str, list[Fact]]]:
    if len(gold.parts) > 1 and (addends := [part for part in gold.parts if part.value]):
        dropped = env.duplicates(dice.choice(addends))
        yield "dropped addend", [fact for fact in facts if fact not in dropped]
    original = dice.choice([gold.fact, *gold.parts])
    drift = rounded(original.amount * Decimal(dice.randint(2, 50)) / 100, original.decimals)
    wrong = dice.choice([-original.amount, original.amount * 1000, original.amount + drift])
    if wrong == original.amount:
        wrong += 10 * (step(original.decimals) or 1)
    changed = list(facts)
    duplicate = original._replace(id=len(env.filing.facts), value=wrong)
    changed.insert(dice.randint(0, len(facts)), duplicate)
    yield "conflicting duplicate", changed


def _arcs(env: Environment, role: str | None) -> list[Arc]:
    """The role's relationships in the filer's order, and those that they continue in."""
    own = [arc for arc in env.graph.arcs if arc.role == role]
    continued = {arc.target_role for arc in own} - {role}
    own += [arc for arc in env.graph.arcs if arc.role in continued and arc.arcrole in _DIMENSIONAL]
    return sorted(own, key=lambda arc: (arc.role != role, arc.file, arc.line))


_DIMENSIONAL = (ALL, HYPERCUBE_DIMENSION, DIMENSION_DOMAIN, DOMAIN_MEMBER)


def _evidence(env: Environment, gold: Gold, arcs: Sequence[Arc]) -> Iterator[Sequence[Fact | Arc]]:
    """What the answer rests on, in groups. Any one member of a group is enough."""
    for fact in (gold.fact, *gold.parts):
        yield [other for other in env.duplicates(fact) if other.value == fact.value]
    for part in gold.parts:
        if gold.rule == "0126":
            yield [a for a in arcs if (a.arcrole, *a[2:4]) == (CALCULATION, gold.fact[1], part[1])]
        else:
            for name in (name for pair in part.dimensions for name in pair):
                yield [arc for arc in arcs if arc.target == name]
