"""Flagging the trails of one stream that surprise, and a lasting change in them."""

from math import ceil
from statistics import fmean, pstdev

from auditflow.eval.watch.ngrams import Promotion, Trail, steps
from auditflow.results.base import Result

FALSE_ALARMS = 0.05
_MARGIN = 1  # bits, so that a step as rare as the baseline's rarest is not flagged by chance
_ALLOWANCE, _CLIP, _ALARM = 0.75, 3, 10  # of the CUSUM, in standard deviations


class Flag(Result):
    trail: str  # its name
    events: Trail
    step: int  # the most surprising one, from 1; one past the last is the trail's end
    bits: float


class Watcher:
    """Its first trails are its baseline, and are trusted. It learns from no trail that it flags."""

    def __init__(self, baseline: int) -> None:
        self._size, self.judged = baseline, 0
        self.flags: list[Flag] = []
        self.changes: list[str] = []  # the trail with which each began
        self._baseline: list[Trail] = []
        self.model, self._calibrated = Promotion(self._baseline), 0
        self._drift, self._onset = 0.0, ""

    def see(self, name: str, trail: Trail) -> None:
        if len(self._baseline) < self._size:
            self._baseline.append(trail)
            self._learn(trail)
            return
        if self._calibrated != self.model.leader.length:
            self._calibrate()
        self.judged += 1
        bits, step = self._worst(trail)
        if bits > self._threshold:
            self.flags.append(Flag(trail=name, events=trail, step=step, bits=round(bits, 1)))
        else:
            self._learn(trail)
        self._onset = self._onset if self._drift else name
        excess = min(_CLIP, (bits - self._mean) / self._spread) - _ALLOWANCE
        self._drift = min(_ALARM, max(0, self._drift + excess))
        if self._drift == _ALARM and self._onset not in self.changes:
            self.changes.append(self._onset)

    def _learn(self, trail: Trail) -> None:
        for step in steps(trail):
            self.model.learn(*step)

    def _worst(self, trail: Trail) -> tuple[float, int]:
        surprises = [self.model.leader.surprise(*step) for step in steps(trail)]
        return max(surprises), surprises.index(max(surprises)) + 1

    def _calibrate(self) -> None:
        """Each trail of the baseline is scored as if it had not been learned."""
        leader, scores = self.model.leader, []
        for trail in self._baseline:
            for step in steps(trail):
                leader.learn(*step, times=-1)
            scores.append(self._worst(trail)[0])
            for step in steps(trail):
                leader.learn(*step)
        rank = min(len(scores), ceil((len(scores) + 1) * (1 - FALSE_ALARMS)))
        self._threshold = sorted(scores)[rank - 1] + _MARGIN
        self._mean, self._spread = fmean(scores), max(pstdev(scores), _MARGIN)
        self._calibrated = leader.length
