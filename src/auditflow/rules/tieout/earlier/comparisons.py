"""Setting this filing's numbers against those that were filed before."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.duplicates import agree
from auditflow.environment.entry_errors import correction_to
from auditflow.environment.footing import gap, rounding_allowance
from auditflow.environment.history import AsFiled, EarlierFiling, History, line_of
from auditflow.environment.periods import lines_over_time
from auditflow.environment.relation import Relation, added
from auditflow.xbrl.amounts import ONE, ZERO, step
from auditflow.xbrl.values import Fact, Period

_DAY = timedelta(days=1)
_MAX_QUARTERS = 3
# A pro forma amount is worked out afresh for each period. A loss in one quarter may undo a gain.
_NOT_ADDITIVE = re.compile("Average|Maximum|Minimum|Highest|Lowest|ProForma|Unrealized(Gain|Loss)$")


class Comparison(NamedTuple):
    relation: Relation  # its constant is what was filed before
    earlier: tuple[AsFiled, ...]
    split: Decimal = ONE  # the factor by which a stock split has adjusted the constant

    @property
    def fact(self) -> Fact:
        return self.relation.total

    @property
    def filing(self) -> EarlierFiling:
        return self.earlier[0].filing

    @property
    def change(self) -> Decimal:
        return gap(self.relation)

    @property
    def is_to_date(self) -> bool:
        return bool(self.relation.terms)

    @property
    def slip(self) -> str | None:
        """The one error of sign, scale or order of digits that would account for the change."""
        kind = correction_to(self.fact, self.relation.computed).kind
        return kind if kind in ("sign", "scale", "transposition") else None


def comparatives(env: Environment) -> list[Comparison]:
    """Each number against the last filing that gave it."""
    history, found = env.history, []
    for fact in own_numbers(env):
        if filed := history.of(line_of(fact), fact.period):
            found.append(against(fact, _standing(fact, filed)))
    return found


def against(fact: Fact, earlier: AsFiled, split: Decimal = ONE) -> Comparison:
    relation = Relation("identity", fact, constant=earlier.fact.amount * split)
    tolerance = rounding_allowance(relation)
    if split != 1 or earlier.fact.decimals != fact.decimals:  # else both were rounded alike
        tolerance += split * _rounding(fact, earlier, same=split != 1)
    return Comparison(relation.within(tolerance), (earlier,), split)


def years_to_date(env: Environment) -> Iterator[Comparison]:
    """Each new period to date against its last part, and the parts that were filed before."""
    history, cik = env.history, env.history.filings[0].cover.cik
    for line in lines_over_time(env):
        if line[0].entity.lstrip("0") != cik or not _is_additive(line[0]):
            continue
        own = {fact.period for fact in line}
        for whole in (fact for fact in line if not history.of(line_of(fact), fact.period)):
            for last in (f for f in line if f.period.end == whole.period.end):
                assert whole.period.start and last.period.start
                if last.period.start <= whole.period.start:
                    continue
                before = Period(whole.period.start, last.period.start - _DAY)
                if before not in own and (parts := _filed_for(history, whole, before)):
                    constant = sum((part.fact.amount for part in parts), ZERO)
                    relation = Relation("identity", whole, "=", added([last]), constant=constant)
                    rounding = sum((_rounding(whole, part, same=True) for part in parts), ZERO)
                    tolerance = rounding_allowance(relation) + rounding
                    yield Comparison(relation.within(tolerance), parts)


def own_numbers(env: Environment) -> Iterator[Fact]:
    """The registrant's, off the cover."""
    cik = env.history.filings[0].cover.cik
    numbers = (fact for fact in env.facts if fact.value is not None)
    return (f for f in numbers if f.entity.lstrip("0") == cik and not f.concept.startswith("dei:"))


def _standing(fact: Fact, filed: Sequence[AsFiled]) -> AsFiled:
    """Of two versions of the last filing, either may be the one filed. An older filing may give
    the same number to more digits."""
    if not filed[1:]:
        return filed[0]
    versions = (each for each in filed if each.filing.cover == filed[0].filing.cover)
    last = next((each for each in versions if against(fact, each).relation.holds), filed[0])
    if last.filing.origin != "filing":
        return last
    same = (
        each for each in filed if each.filing.origin == "filing" and agree(each.fact, last.fact)
    )
    return max(same, key=lambda each: (each.fact.decimals, each is last))


def _rounding(fact: Fact, earlier: AsFiled, same: bool = False) -> Decimal:
    """Company facts give no precision. With `same`, this filing's is assumed."""
    assumed = same and earlier.filing.origin != "filing"
    return step((fact if assumed else earlier.fact).decimals) / 2


def _is_additive(fact: Fact) -> bool:
    names = (fact.concept, *(member for _, member in fact.dimensions))
    return not any(map(_NOT_ADDITIVE.search, names))


def _filed_for(history: History, like: Fact, period: Period) -> tuple[AsFiled, ...]:
    """One earlier number for the period, or else the fewest that make it up."""
    line = line_of(like)
    parts: list[AsFiled] = []
    start, end = period.start, period.end or date.min
    while start and start <= end and len(parts) < _MAX_QUARTERS:
        ends = [p.end for p in history.periods_of(line) if p.start == start and p.end]
        if (stop := max((day for day in ends if day <= end), default=None)) is None:
            return ()
        parts.append(history.of(line, Period(start, stop))[0])
        start = stop + _DAY
    return tuple(parts) if start and start > end else ()
