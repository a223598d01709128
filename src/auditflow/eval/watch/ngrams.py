"""Predictors of a trail's next event: one n-gram, a vote of several, and promotion."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import log2
from typing import TypeAlias

LENGTHS = (2, 3, 4, 6, 8)
END = "end"
_PRIOR, _EVENTS = 0.01, 20  # a count that each of about so many events starts with
_LEAD = 20  # bits by which the longer n-gram must lead to be promoted

Trail: TypeAlias = tuple[str, ...]


def steps(trail: Trail) -> Iterator[tuple[Trail, str]]:
    """Each event, with those before it."""
    return ((trail[:place], event) for place, event in enumerate((*trail, END)))


class NGram:
    def __init__(self, length: int) -> None:
        self.length, self.updates = length, 0
        self._counts: dict[Trail, Counter[str]] = defaultdict(Counter)

    def chances(self, past: Trail) -> dict[str, float]:
        """Of the events that have followed this context."""
        counts = self._counts[past[1 - self.length :]]
        return {event: count / counts.total() for event, count in counts.items() if count}

    def surprise(self, past: Trail, event: str) -> float:
        """In bits."""
        counts = self._counts[past[1 - self.length :]]
        return -log2((counts[event] + _PRIOR) / (counts.total() + _PRIOR * _EVENTS))

    def learn(self, past: Trail, event: str, times: int = 1) -> None:
        self._counts[past[1 - self.length :]][event] += times
        self.updates += 1


class Voting:
    def __init__(self) -> None:
        self._voters, self.updates = list(map(NGram, LENGTHS)), 0

    def chances(self, past: Trail) -> dict[str, float]:
        votes: dict[str, float] = defaultdict(float)
        for event, chance in (item for v in self._voters for item in v.chances(past).items()):
            votes[event] += chance / len(self._voters)
        return votes

    def learn(self, past: Trail, event: str) -> None:
        for voter in self._voters:
            voter.learn(past, event)
        self.updates += len(self._voters)


class Promotion:
    """Two are active: one predicts, and the next longer takes its place once it predicts better."""

    def __init__(self, known: Sequence[Trail] = ()) -> None:
        self._known, self._waiting = known, list(LENGTHS[2:])  # a newcomer first learns `known`
        self._active, self._lead, self.updates = list(map(NGram, LENGTHS[:2])), 0.0, 0

    @property
    def leader(self) -> NGram:
        return self._active[0]

    def chances(self, past: Trail) -> dict[str, float]:
        return self.leader.chances(past)

    def learn(self, past: Trail, event: str) -> None:
        gain = self.leader.surprise(past, event) - self._active[-1].surprise(past, event)
        self._lead = max(0, self._lead + gain)
        for ngram in self._active:
            ngram.learn(past, event)
        self.updates += len(self._active)
        if self._lead > _LEAD and event == END:
            self._active, self._lead = self._active[1:], 0
            if self._waiting:
                self._active.append(newcomer := NGram(self._waiting.pop(0)))
                for step in (step for trail in self._known for step in steps(trail)):
                    newcomer.learn(*step)
                self.updates += newcomer.updates


def compared(streams: Sequence[Sequence[Trail]], baseline: int) -> dict[str, tuple[float, float]]:
    """By predictor: the share of events that it names before it learns them, and its updates for
    each event."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for trails in streams:
        singles = {f"{length}-gram": NGram(length) for length in LENGTHS}
        all: dict[str, NGram | Voting | Promotion] = {**singles, "voting": Voting()}
        known: list[Trail] = []
        all["promotion"] = Promotion(known)
        for trail in trails:
            if len(known) < baseline:
                known.append(trail)
            for (past, event), (name, predictor) in product(steps(trail), all.items()):
                chances = predictor.chances(past)
                best = max(chances, key=chances.__getitem__, default=None)
                totals[name].update(events=1, right=best == event)
                predictor.learn(past, event)
        for name, predictor in all.items():
            totals[name].update(updates=predictor.updates)
    return {n: (t["right"] / t["events"], t["updates"] / t["events"]) for n, t in totals.items()}
