"""The scores on a planted set: is the statement wrong, which figure, and what should it be?"""

from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, median
from typing import Self

from auditflow.eval.answers import Answer
from auditflow.eval.log import Record
from auditflow.eval.scores import notes_on
from auditflow.eval.statement import CONTROL
from auditflow.results.base import Result

_Z = NormalDist().inv_cdf(0.975)


class Share(Result):
    count: int
    of: int
    rate: float
    interval: tuple[float, float]  # Wilson's, at 95%: resampling gives none at 0 or 100%

    @classmethod
    def among(cls, outcomes: Sequence[bool]) -> Self | None:
        if not outcomes:
            return None
        count, of = sum(outcomes), len(outcomes)
        middle = (count + _Z**2 / 2) / (of + _Z**2)
        margin = _Z * (count * (of - count) / of + _Z**2 / 4) ** 0.5 / (of + _Z**2)
        interval = round(middle - margin, 4) + 0.0, round(middle + margin, 4)
        return cls(count=count, of=of, rate=count / of, interval=interval)


class Shares(Result):
    """Null where the cases have no slip, or no control. Undecided is never right."""

    verdict: Share | None  # of all cases
    joint: Share | None  # of all cases: the verdict, and for a slip its figure and value
    caught: Share | None  # of the slips
    figure: Share | None
    value: Share | None  # the figure too
    false_alarms: Share | None  # of the controls


class PlantedScores(Shares):
    system: str
    dataset: str
    cases: int
    by_slip: dict[str, Shares]
    baselines: dict[str, Shares]
    failures: int
    undecided: dict[str, int]  # by reason
    input_tokens: int
    output_tokens: int
    seconds: float
    median_seconds: float
    notes: list[str]


def score_planted(
    records: Sequence[Record], system: str, dataset: str, notes: Sequence[str]
) -> PlantedScores:
    kinds = sorted({record.slip or "" for record in records} - {CONTROL})
    return PlantedScores(
        **dict(_shares(records)),
        system=system,
        dataset=dataset,
        cases=len(records),
        by_slip={kind: _shares([r for r in records if r.slip == kind]) for kind in kinds},
        baselines={name: _shares(records, name) for name in records[0].baselines},
        failures=sum(record.failure is not None for record in records),
        undecided=dict(Counter(r.reason for r in records if r.reason).most_common()),
        input_tokens=sum(record.input_tokens for record in records),
        output_tokens=sum(record.output_tokens for record in records),
        seconds=round(sum(record.seconds for record in records), 3),
        median_seconds=round(median(record.seconds for record in records), 3),
        notes=[*notes, *notes_on(records, system)],
    )


def _shares(records: Sequence[Record], baseline: str | None = None) -> Shares:
    pairs = [(r.baselines[baseline] if baseline else r.answer, r.gold) for r in records if r.gold]
    slips = [(answer, gold) for answer, gold in pairs if gold.verdict == "violation"]
    controls = [answer for answer, gold in pairs if gold.verdict == "consistent"]
    return Shares(
        verdict=Share.among([answer.verdict == gold.verdict for answer, gold in pairs]),
        joint=Share.among([_is_right(answer, gold) for answer, gold in pairs]),
        caught=Share.among([answer.verdict == "violation" for answer, _ in slips]),
        figure=Share.among([answer.cell == gold.cell for answer, gold in slips]),
        value=Share.among([_is_right(answer, gold) for answer, gold in slips]),
        false_alarms=Share.among([answer.verdict == "violation" for answer in controls]),
    )


def _is_right(answer: Answer, gold: Answer) -> bool:
    is_same = (answer.cell, answer.calculated) == (gold.cell, gold.calculated)
    return answer.verdict == gold.verdict and is_same
