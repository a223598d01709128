"""The ways in which a repair's new values can be put into the tags."""

from collections import Counter

from auditflow.causes.negated_labels import with_negated_labels, without_negated_labels
from auditflow.causes.repairs import FactChange, Fix, Repair
from auditflow.environment import Environment
from auditflow.environment.tables import homes
from auditflow.xbrl.values import INF, Decimals, Fact

_USUAL_SCALES = (None, -2, 0, 3, 6, 9)  # no page is in tens of thousands


def ways_to_write(env: Environment, repair: Repair) -> list[Repair]:
    """The first that is proved is taken: so the page stays as it is printed, unless it must not."""
    labelled, unlabelled = (
        Repair(tuple(relabel(env, fix) for fix in repair.fixes))
        for relabel in (with_negated_labels, without_negated_labels)
    )
    ways = [labelled, repair, unlabelled]
    if env.filing.page.tables:
        ways.append(Repair(tuple(map(_retyped, repair.fixes))))
    return list(dict.fromkeys(ways))


def _retyped(fix: Fix) -> Fix:
    """Where the page bears out the tag's scale, it is the printed digits that have the slip."""
    if fix.kind != "scale" or any(new.scale not in _USUAL_SCALES for _, new in fix.changes):
        return fix
    changes = (
        FactChange(old, new._replace(printed=None, decimals=old.decimals))
        for old, new in fix.changes
        if old
    )
    return fix._replace(changes=tuple(changes))


def with_precision(env: Environment, fix: Fix) -> Fix:
    """A tag at the wrong scale may have the `decimals` that go with that scale."""
    if fix.kind != "scale":
        return fix
    changed = {change.after.id for change in fix.changes}
    changes = (
        FactChange(old, new._replace(decimals=_decimals(env, old, new, changed)))
        for old, new in fix.changes
        if old
    )
    return fix._replace(changes=tuple(changes))


def _decimals(env: Environment, old: Fact, new: Fact, changed: set[int]) -> Decimals:
    if old.decimals == INF or not (old.value and new.value):
        return old.decimals
    power = new.amount.adjusted() - old.amount.adjusted()
    choices = old.decimals, old.decimals - power
    if old.scale is not None or old.format:
        return _as_printed(env, old, power, choices, changed)
    table = homes(env).get(old.id)
    beside = (fact for cells in (table.cells.values() if table else ()) for fact in cells.values())
    for peers in (env.numbers_of(old.concept), beside):
        usual = Counter(f.decimals for f in peers if f.unit == old.unit and f.id not in changed)
        if any(usual[choice] for choice in choices):
            return max(choices, key=usual.__getitem__)
    return old.decimals


def _as_printed(
    env: Environment, old: Fact, power: int, choices: tuple[Decimals, Decimals], changed: set[int]
) -> Decimals:
    """As the tags that are written alike have it, or else to the last printed digit."""
    scale, places = (old.scale or 0) + power, _places(old)
    alike = [
        tag
        for tag in env.filing.facts
        if tag.value and tag.id not in changed and (tag.scale or 0, _places(tag)) == (scale, places)
    ]
    in_line = Counter(tag.decimals for tag in alike if tag.concept == old.concept)
    in_filing = Counter(tag.decimals for tag in alike if tag.unit == old.unit)
    last = places - scale
    return max(choices, key=lambda d: (in_line[d], d == last, in_filing[d], d >= last))


def _places(fact: Fact) -> int:
    mark = "," if "comma" in (fact.format or "") else "."
    return len((fact.printed or "").strip().partition(mark)[2])
