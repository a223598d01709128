"""The benchmark's scores, and how well a run's trust predicts its mistakes."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from statistics import quantiles

from auditflow.aggregation import calibration
from auditflow.eval.answers import Answer, label, verdict_of
from auditflow.eval.log import Record
from auditflow.results.base import Result
from auditflow.rules.model import Verdict

_RESAMPLES = 1000
RATES = ("acc", "ser", "eer", "cer", "verdict_accuracy", "joint_accuracy")
# Each is handed the reported value, and audits nothing.
_GUESSERS: dict[str, Callable[[Decimal], tuple[Decimal, Verdict]]] = {
    "always consistent": lambda value: (value, "consistent"),
    "always a violation": lambda value: (value.copy_abs(), "violation"),
    "drops a minus sign": lambda v: (v.copy_abs(), "violation" if v < 0 else "consistent"),
}


class Rates(Result):
    """Fractions of all the cases: one that is undecided or failed counts as wrong."""

    cases: int
    answered: int
    acc: float
    ser: float
    eer: float
    cer: float
    verdict_accuracy: float
    joint_accuracy: float
    intervals: dict[str, tuple[float, float]]  # 95%, by resampling the cases


class Trust(Result):
    """Of the cases that were answered. An AUROC is for telling right answers from wrong ones."""

    wrong_verdicts: int
    auroc: float | None  # of the probability of the verdict given
    auroc_of_trust: float | None
    auroc_of_conflict: float | None
    wrong_answers: int  # in verdict or in a value
    auroc_on_answers: float | None
    calibration_error: float
    reliability: list[calibration.Bin]
    coverage: list[tuple[float, float]]  # share of all cases answered, and its verdict accuracy


class Scores(Rates):
    system: str
    dataset: str
    by_rule: dict[str, Rates]
    answered_accuracy: float | None  # joint
    survived: int | None  # in a built set: the cases that have all their evidence
    survived_answered: float | None
    failures: int
    undecided: dict[str, int]  # by reason
    whole_filings: int
    input_tokens: int
    output_tokens: int
    seconds: float
    trust: Trust | None
    notes: list[str]
    baselines: dict[str, Rates]


class _Mark:
    def __init__(self, record: Record) -> None:
        assert record.gold
        verdict = verdict_of(record.answer, record.gold)
        self.record, self.violated = record, record.gold.verdict == "violation"
        self.label, self.answered = label(record.answer, record.gold), verdict != "undecided"
        self.verdict = verdict == record.gold.verdict
        self.joint = self.verdict and self.label == "A"


def score(records: Sequence[Record], system: str, dataset: str, notes: Sequence[str]) -> Scores:
    marks = [_Mark(record) for record in records if record.gold]
    answered = [mark for mark in marks if mark.answered]
    survived = [mark.answered for mark in marks if mark.record.survived]
    return Scores(
        **dict(_rates(marks)),
        system=system,
        dataset=dataset,
        by_rule={
            rule: _rates([mark for mark in marks if mark.record.rule == rule])
            for rule in sorted({mark.record.rule for mark in marks})
        },
        answered_accuracy=_share([mark.joint for mark in answered]),
        survived=len(survived) or None,
        survived_answered=_share(survived),
        failures=sum(record.failure is not None for record in records),
        undecided=dict(Counter(r.reason for r in records if r.reason).most_common()),
        whole_filings=sum(record.whole_filing for record in records),
        input_tokens=sum(record.input_tokens for record in records),
        output_tokens=sum(record.output_tokens for record in records),
        seconds=round(sum(record.seconds for record in records), 3),
        trust=_trust(
            [mark for mark in answered if mark.record.probability is not None], len(marks)
        ),
        notes=[*notes, *notes_on(records, system)],
        baselines={
            name: _rates([_guessed(mark.record, guess) for mark in marks])
            for name, guess in _GUESSERS.items()
        },
    )


def notes_on(records: Sequence[Record], system: str) -> list[str]:
    noted = Counter(note for record in records for note in record.notes)
    noted.update(f"{system} failed: {r.failure}" for r in records if r.failure)
    return [f"In {count} of the cases, {note}." for note, count in noted.items()]


def _guessed(record: Record, guess: Callable[[Decimal], tuple[Decimal, Verdict]]) -> _Mark:
    assert record.gold
    reported = record.gold.extracted or Decimal(0)
    calculated, verdict = guess(reported)
    answer = Answer(extracted=reported, calculated=calculated, verdict=verdict)
    return _Mark(record.model_copy(update={"answer": answer}))


def _share(outcomes: Sequence[bool]) -> float | None:
    return sum(outcomes) / len(outcomes) if outcomes else None


def _rates(marks: Sequence[_Mark]) -> Rates:
    # Each case as a number whose bits say which of RATES it counts towards.
    flags = ((*(m.label == letter for letter in "ASEC"), m.verdict, m.joint) for m in marks)
    cases = sorted(sum(flag << bit for bit, flag in enumerate(row)) for row in flags)

    def rates(sample: Sequence[int]) -> list[float]:
        counts = Counter(sample).items()
        return [sum(n for c, n in counts if c >> bit & 1) / len(cases) for bit in range(len(RATES))]

    dice = random.Random(0)
    resampled = [rates(dice.choices(cases, k=len(cases))) for _ in range(_RESAMPLES)]
    cuts = (quantiles(column, n=40, method="inclusive") for column in zip(*resampled, strict=True))
    return Rates(
        cases=len(marks),
        answered=sum(mark.answered for mark in marks),
        **dict(zip(RATES, rates(cases), strict=True)),
        intervals={name: (cut[0], cut[-1]) for name, cut in zip(RATES, cuts, strict=True)},
    )


def _trust(marks: Sequence[_Mark], cases: int) -> Trust | None:
    if not marks:
        return None
    chances = [mark.record.probability or 0 for mark in marks]
    bins = calibration.reliability(zip(chances, (m.violated for m in marks), strict=True))
    sure = [round(max(chance, 1 - chance), 6) for chance in chances]
    verdicts = [(confidence, m.verdict) for confidence, m in zip(sure, marks, strict=True)]
    return Trust(
        wrong_verdicts=sum(not mark.verdict for mark in marks),
        auroc=calibration.auroc(verdicts),
        auroc_of_trust=calibration.auroc([(m.record.trust or 0, m.verdict) for m in marks]),
        auroc_of_conflict=calibration.auroc(
            [(-(m.record.conflict or 0), m.verdict) for m in marks]
        ),
        wrong_answers=sum(not mark.joint for mark in marks),
        auroc_on_answers=calibration.auroc(list(zip(sure, (m.joint for m in marks), strict=True))),
        calibration_error=calibration.calibration_error(bins),
        reliability=bins,
        coverage=[(n / cases, right) for n, right in calibration.accuracy_by_coverage(verdicts)],
    )
