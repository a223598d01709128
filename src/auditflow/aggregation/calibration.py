"""Whether a probability means what it says, and fitting the masses so that it does."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from auditflow.aggregation.dempster import VACUOUS, combine
from auditflow.aggregation.masses import CHECKER_AT_LEAST, DISSENT, Evidence, Parameters, mass_of

_BINS = 10
_HUNDREDTHS = [n / 100 for n in range(101)]
# No belief is fitted to 1: certainty would leave nothing for the other auditor to change.
_RANGES = {
    "checker": [x for x in _HUNDREDTHS if CHECKER_AT_LEAST <= x < 1],
    "recomputation": [x for x in _HUNDREDTHS if DISSENT <= x < 1],
    "on_the_tolerance": _HUNDREDTHS[::5],
    "missing_parts": _HUNDREDTHS[::5],
    "conflicting_duplicates": _HUNDREDTHS[::5],
    "partly_read": _HUNDREDTHS[::5],
    "corroborated": _HUNDREDTHS[:-1:5],
}


class Bin(NamedTuple):
    forecast: float
    observed: float
    cases: int


class Observed(NamedTuple):
    """What each junior had for one case (None if it abstained), and the truth."""

    compliance: Evidence | None
    forensic: Evidence | None
    violated: bool

    def probability(self, parameters: Parameters) -> float:
        masses = (mass_of(e, parameters) if e else VACUOUS for e in self[:2])
        return combine(*masses).mass.probability


def reliability(forecasts: Iterable[tuple[float, bool]]) -> list[Bin]:
    """Ten bins of equal width, without the empty ones."""
    bins = groupby(sorted(forecasts), key=lambda pair: min(int(pair[0] * _BINS), _BINS - 1))
    return [
        Bin(fmean(p for p, _ in pairs), fmean(outcome for _, outcome in pairs), len(pairs))
        for pairs in (list(group) for _, group in bins)
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    """The expected gap between forecast and outcome."""
    return fmean([abs(b.forecast - b.observed) for b in bins], [b.cases for b in bins])


def auroc(scores: Sequence[tuple[float, bool]]) -> float | None:
    """The chance that a true case scores above a false one, with a tie as half."""
    false = sorted(score for score, outcome in scores if not outcome)
    true = [score for score, outcome in scores if outcome]
    if not (true and false):
        return None
    return fmean(bisect_left(false, s) + bisect_right(false, s) for s in true) / 2 / len(false)


def accuracy_by_coverage(scores: Iterable[tuple[float, bool]]) -> list[tuple[int, float]]:
    """For each threshold from the highest down: how many cases reach it, and their accuracy."""
    points, kept, right = [], 0, 0
    for _, group in groupby(sorted(scores, reverse=True), key=lambda pair: pair[0]):
        outcomes = [outcome for _, outcome in group]
        kept, right = kept + len(outcomes), right + sum(outcomes)
        points.append((kept, right / kept))
    return points


def fit(cases: Iterable[Observed], start: Parameters) -> Parameters:
    """Lowers the log loss one parameter at a time, until none helps."""
    counts = Counter(cases)
    best, previous = start, None
    while best != previous:
        previous = best
        for name, values in _RANGES.items():
            trials = [best, *(replace(best, **{name: value}) for value in values)]
            best = min(trials, key=lambda trial: round(_log_loss(counts, trial), 9))
    return best


def _log_loss(counts: Mapping[Observed, int], parameters: Parameters) -> float:
    def likelihood(case: Observed) -> float:
        probability = case.probability(parameters)
        return probability if case.violated else 1 - probability

    return -sum(count * math.log(likelihood(case)) for case, count in counts.items())
