"""One line of a filing, followed through its periods."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import islice, takewhile
from typing import TypeAlias

from auditflow.environment.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.xbrl.amounts import EXACT, ZERO
from auditflow.xbrl.values import INF, Decimals, Fact, Period

Run: TypeAlias = tuple[Fact, ...]  # facts for consecutive periods

_MAX_RUNS = 200  # from one day; a year's quarters and its periods to date make 15


def lines_over_time(env: Environment) -> list[list[Fact]]:
    """Monetary facts for durations, in groups of two or more that differ in period alone."""

    def group() -> list[list[Fact]]:
        flows = (fact for fact in env.facts if fact.period.start and fact.value is not None)
        lines = grouped_by(flows, lambda f: (f.concept, f.dimensions, f.unit, f.entity))
        return [line for line in lines.values() if line[1:] and env.is_monetary(line[0].concept)]

    return env.remember("lines over time", group)


class Runs:
    """The ways to make up a line's periods from two to `most` shorter ones.

    Where very many start on one day, it keeps those with the least and the greatest sum for each
    end, length and coarsest precision. If any run misses its total, one of these does.
    """

    def __init__(self, line: Sequence[Fact], most: int) -> None:
        self._most = most
        self._position = {fact.id: position for position, fact in enumerate(line)}
        self._starting: dict[int, list[Fact]] = {}
        for fact in sorted(line, key=_day_after):
            self._starting.setdefault(_day(fact.period.start), []).append(fact)
        self._runs: dict[Period, list[Run]] = {}
        self._thinned: set[int] = set()
        for start, facts in self._starting.items():
            stop = _day_after(facts[-1])
            runs = list(islice(self._every_run((), start, stop), _MAX_RUNS + 1))
            if len(runs) > _MAX_RUNS:
                self._thinned.add(start)
                runs = list(self._extreme_runs(start, stop))
            for run in sorted(runs, key=lambda run: [self._position[fact.id] for fact in run]):
                if run[1:]:
                    span = Period(run[0].period.start, run[-1].period.end)
                    self._runs.setdefault(span, []).append(run)

    def spanning(self, period: Period) -> Sequence[Run]:
        return self._runs.get(period, ())

    def lists_all(self, period: Period) -> bool:
        return _day(period.start) not in self._thinned

    def _between(self, start: int, stop: int) -> Iterator[Fact]:
        return takewhile(lambda fact: _day_after(fact) <= stop, self._starting.get(start, ()))

    def _every_run(self, before: Run, start: int, stop: int) -> Iterator[Run]:
        for fact in self._between(start, stop):
            yield (run := (*before, fact))
            if len(run) < self._most:
                yield from self._every_run(run, _day_after(fact), stop)

    def _extreme_runs(self, start: int, stop: int) -> Iterator[Run]:
        # By the day after the run, its coarsest precision, and whether it is the greatest.
        best: dict[tuple[int, Decimals, bool], tuple[Decimal, Run]]
        best = {(start, INF, greatest): (ZERO, ()) for greatest in (False, True)}
        for _ in range(self._most):
            shorter, best = best, {}
            for (day, decimals, greatest), (amount, run) in shorter.items():
                for fact in self._between(day, stop):
                    key = _day_after(fact), min(decimals, fact.decimals), greatest
                    total = EXACT.add(amount, fact.amount)
                    if key not in best or (total > best[key][0]) == greatest:
                        best[key] = total, (*run, fact)
            yield from (run for _, run in best.values())


def _day(day: date | None) -> int:
    assert day
    return day.toordinal()


def _day_after(fact: Fact) -> int:
    return _day(fact.period.end) + 1
