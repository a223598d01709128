"""Scoring what is on disk: a run's log, or anyone's predictions."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from auditflow.errors import UsageError
from auditflow.eval.answers import KEYS
from auditflow.eval.choices import System
from auditflow.eval.dataset import Dataset, Example, id_of, read_rows, refuse_repeats
from auditflow.eval.log import LOG, CaseOutcome, Record, RunLog, is_log, read_log
from auditflow.eval.planted.baselines import guesses
from auditflow.eval.planted.scores import PlantedScores, score_planted
from auditflow.eval.scores import Scores, score

AnyScores: TypeAlias = Scores | PlantedScores


def record_of(example: Example, outcome: CaseOutcome) -> Record:
    return Record(
        **dict(outcome),
        id=example.id,
        rule=example.rule,
        gold=example.gold,
        survived=example.survived,
        slip=example.slip,
        baselines=guesses(example.planted) if example.planted else {},
    )


def score_path(path: Path, dataset: Dataset | None) -> list[AnyScores]:
    """A folder may hold one run, or one for each system."""
    logs = [path] if is_log(path) else sorted(path.glob(f"*/{LOG}"))
    if logs:
        order = {system.value: place for place, system in enumerate(System)}
        runs = sorted(map(read_log, logs), key=lambda run: order.get(run.header.system, len(order)))
        return [score_run(_within(run, dataset) if dataset else run) for run in runs]
    if not path.is_file():
        raise UsageError(f"{path} is neither a file of predictions nor a run; check the path")
    if dataset is None:
        raise UsageError(f"{path} has predictions but no gold answers; name the set with --dataset")
    return [score_predictions(path, dataset)]


def _within(run: RunLog, dataset: Dataset) -> RunLog:
    golds = {str(example.id): example.gold for example in dataset.examples}
    records = [
        record.model_copy(update={"gold": golds[str(record.id)]})
        for record in run.records
        if str(record.id) in golds
    ]
    return run.model_copy(update={"records": records})


def score_run(run: RunLog) -> AnyScores:
    header = run.header
    notes = [header.description]
    if header.system != System.MODEL_ALONE and any(record.rule for record in run.records):
        notes.append("Each case's rule is taken from its dqc_id.")
    if header.error_rate:
        notes.append(
            f"A script with an error rate of {header.error_rate:g}, not a model, ran this."
        )
    if run.unfinished:
        notes.append(f"The run is unfinished: {run.unfinished} more cases were due. Run it again.")
    if header.filings:
        whole = sum(record.whole_filing for record in run.records)
        notes.append(f"{whole} of {len(run.records)} cases used their whole filing.")
    name = f"{header.system} ({header.model})" if header.model else header.system
    return _score(run.records, name, header.dataset, notes)


def score_predictions(path: Path, dataset: Dataset) -> AnyScores:
    """A row has the two values, or a model's text as `prediction`, as in FinMR's own kit."""
    rows, is_planted = [], any(example.planted for example in dataset.examples)
    keys = "verdict, cell and calculated_value" if is_planted else " and ".join(KEYS)
    for place, row in read_rows(path):
        if row.get("id") is None:
            raise UsageError(f"{place} has no id; a prediction has id, {keys}")
        rows.append(row)
    refuse_repeats(path, list(map(id_of, rows)))
    answers = {str(id_of(row)): row.get("prediction", row) for row in rows}
    records = [
        record_of(example, _predicted(example, answers.get(str(example.id))))
        for example in dataset.examples
    ]
    matched = sum(str(example.id) in answers for example in dataset.examples)
    if not matched:
        raise UsageError(f"no id in {path} is one of {dataset.name}'s; check both files")
    notes = [dataset.description]
    if missing := len(records) - matched:
        counted = "a failure" if is_planted else "a structure error"
        notes.append(f"{path.name} lacks {missing} of the cases; each is {counted}.")
    if extra := len(answers) - matched:
        notes.append(f"{extra} of the predictions in {path.name} are for no case scored here.")
    if not is_planted and any(record.answer.verdict is None for record in records):
        notes.append("A prediction that states no verdict has the one that its values imply.")
    return _score(records, str(path), dataset.name, notes)


def _predicted(example: Example, given: object) -> CaseOutcome:
    """FinMR's scores have a class of their own for what is no answer."""
    answer = example.read_answer(given)
    lack = "its prediction has no verdict of violation, consistent or undecided"
    return CaseOutcome(
        answer=answer, failure=lack if example.planted and not answer.well_formed else None
    )


def _score(records: Sequence[Record], system: str, dataset: str, notes: list[str]) -> AnyScores:
    scored = [record for record in records if record.gold]
    if not scored:
        raise UsageError("no case has a gold answer to score against; name a set that has them")
    if unscored := len(records) - len(scored):
        notes = [*notes, f"{unscored} cases have no gold answer in numbers, and are left out."]
    return (score if scored[0].rule else score_planted)(records, system, dataset, notes)
