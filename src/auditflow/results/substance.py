"""What a decision on a finding covers: its amounts, and the lines and members in its evidence.

Wording, labels, order, precision, roles' URIs, places and facts' ids are no part of it, since they
change when a draft is only saved again.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from auditflow.results.evidence import MAX_EVIDENCE, FactView
from auditflow.results.finding import Finding
from auditflow.results.trail import CHECKER
from auditflow.xbrl.amounts import grouped

_NAMED = 5

_Value: TypeAlias = Decimal | str | None


class _Tag(NamedTuple):
    concept: str
    period: str
    dimensions: frozenset[tuple[str, str]]
    unit: str | None


class Substance(NamedTuple):
    key: str
    verdict: str
    amounts: tuple[_Value, ...]
    facts: frozenset[tuple[_Tag, _Value]]
    terms: frozenset[tuple[_Tag, Decimal]]  # with their weights
    absent: frozenset[str]
    arcs: frozenset[tuple[str, str, Decimal | None]]
    unlisted: str | None  # stands for the evidence that the finding does not list


def substance(finding: Finding) -> Substance:
    sums = finding.arithmetic
    amounts: tuple[_Value, ...] = (finding.reported, finding.expected, _own_text(finding))
    if sums:
        amounts += (sums.comparison, Decimal(sums.constant), Decimal(sums.computed))
    return Substance(
        finding.key,
        finding.verdict,
        amounts,
        frozenset((_tag(fact), _value(fact)) for fact in _facts(finding)),
        frozenset((_tag(p.fact), Decimal(p.weight)) for p in (sums.parts if sums else ())),
        frozenset(sums.absent if sums else ()),
        frozenset(
            (arc.source, arc.target, Decimal(arc.weight) if arc.weight else None)
            for arc in finding.path
        ),
        _unlisted(finding),
    )


def is_same(then: Finding, now: Finding) -> bool:
    """In one and the same filing, other evidence can only come from another release of ours."""
    old, new = substance(then), substance(now)
    in_same_filing = then.id == now.id and (old.verdict, old.amounts) == (new.verdict, new.amounts)
    return in_same_filing or old == new


def change(then: Finding, now: Finding) -> str:
    """How a finding differs from the one that was reviewed."""
    said = []
    if then.verdict != now.verdict:
        said.append(f"The verdict was {then.verdict}; now it is {now.verdict}.")
    if (then.reported, then.expected) != (now.reported, now.expected):
        said.append(f"It was {_against(then)}; now it is {_against(now)}.")
    before = {_tag(fact): _value(fact) for fact in _facts(then)}
    moved = [
        f'"{fact.label}" from {_shown(before[_tag(fact)])} to {_shown(_value(fact))}'
        for fact in _facts(now)
        if fact.fact != now.fact and before.get(_tag(fact), _value(fact)) != _value(fact)
    ]
    old, new = _lines(then), _lines(now)
    said += _listed("Changed", list(dict.fromkeys(moved)))
    said += _listed("New in it", [f'"{new[name]}"' for name in new if name not in old])
    said += _listed("No longer in it", [f'"{old[name]}"' for name in old if name not in new])
    if not said and _is_cut(now):
        return "It has too many lines to compare with those that were reviewed."
    return " ".join(said) or "Its evidence is not what was reviewed."


def _facts(finding: Finding) -> list[FactView]:
    sums = finding.arithmetic
    return [*((sums.total, *(part.fact for part in sums.parts)) if sums else ()), *finding.related]


def _tag(fact: FactView) -> _Tag:
    return _Tag(fact.concept, fact.period, frozenset(fact.dimensions.items()), fact.unit)


def _value(fact: FactView) -> _Value:
    return _words(fact.text) if fact.value is None else Decimal(fact.value)


def _words(text: str | None) -> str | None:
    return text and " ".join(text.split())


def _own_text(finding: Finding) -> str | None:
    """The value of a fact that is no number. Only the checker's answer holds it."""
    answers = (step.result for step in finding.trail if step.tool == CHECKER and step.result)
    facts = (answer["fact"] for answer in answers if answer.get("fact"))
    return next((_words(fact["text"]) for fact in facts if fact["fact"] == finding.fact), None)


def _is_cut(finding: Finding) -> bool:
    sums = finding.arithmetic
    in_sums = max(len(sums.parts), len(sums.absent)) if sums else 0
    return max(len(finding.path), len(finding.related), in_sums) >= MAX_EVIDENCE


def _unlisted(finding: Finding) -> str | None:
    if _is_cut(finding):
        return finding.id  # what was cut off may differ in any other filing
    if finding.fact is None and not finding.path and not _facts(finding):
        return finding.message  # all that the reviewer had to go by
    return None


def _lines(finding: Finding) -> dict[str, str]:
    """The labels of the lines and members in the evidence, by concept."""
    facts = _facts(finding)
    names = [name for arc in finding.path for name in (arc.source, arc.target)]
    names += [member for fact in facts for member in fact.dimensions.values()]
    names += finding.arithmetic.absent if finding.arithmetic else ()
    labels = {name: finding.labels.get(name, name) for name in names}
    return labels | {fact.concept: fact.label for fact in facts}


def _against(finding: Finding) -> str:
    amounts = (finding.reported, finding.expected)
    return " against ".join(grouped(a) for a in amounts if a is not None) or "without an amount"


def _shown(value: _Value) -> str:
    return grouped(value) if isinstance(value, Decimal) else value or "nil"


def _listed(heading: str, items: Sequence[str]) -> Iterable[str]:
    if items:
        more = f" and {len(items) - _NAMED:,} more" if items[_NAMED:] else ""
        yield f"{heading}: {', '.join(items[:_NAMED])}{more}."
