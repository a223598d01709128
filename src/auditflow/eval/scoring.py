"""Scoring what is on disk: a run's log, or anyone's predictions."""

from pathlib import Path

from auditflow.errors import UsageError
from auditflow.eval.answers import KEYS, MALFORMED, read_answer
from auditflow.eval.choices import System
from auditflow.eval.dataset import Dataset, id_of, read_rows, refuse_repeats
from auditflow.eval.log import LOG, Record, RunLog, is_log, read_log
from auditflow.eval.scores import Scores, score


def score_path(path: Path, dataset: Dataset | None) -> list[Scores]:
    """A folder may hold one run, or one for each system."""
    logs = [path] if is_log(path) else sorted(path.glob(f"*/{LOG}"))
    if logs:
        runs = sorted(map(read_log, logs), key=lambda run: list(System).index(run.header.system))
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


def score_run(run: RunLog) -> Scores:
    header = run.header
    notes = [header.description]
    if header.system is not System.MODEL_ALONE:
        notes.append("Each case's rule is taken from its dqc_id.")
    if header.error_rate:
        notes.append(
            f"A script with an error rate of {header.error_rate:g}, not a model, ran this."
        )
    if header.filings:
        whole = sum(record.whole_filing for record in run.records)
        notes.append(f"{whole} of {len(run.records)} cases used their whole filing.")
    name = f"{header.system} ({header.model})" if header.model else header.system.value
    return score(run.records, name, header.dataset, notes)


def score_predictions(path: Path, dataset: Dataset) -> Scores:
    """A row has the two values, or a model's text as `prediction`, as in FinMR's own kit."""
    rows = []
    for place, row in read_rows(path):
        if row.get("id") is None:
            raise UsageError(f"{place} has no id; a prediction has id, {' and '.join(KEYS)}")
        rows.append(row)
    refuse_repeats(path, list(map(id_of, rows)))
    answers = {str(id_of(row)): read_answer(row.get("prediction", row)) for row in rows}
    records = [
        Record(
            id=example.id,
            rule=example.rule,
            gold=example.gold,
            survived=example.survived,
            answer=answers.get(str(example.id), MALFORMED),
        )
        for example in dataset.examples
    ]
    matched = sum(str(example.id) in answers for example in dataset.examples)
    if not matched:
        raise UsageError(f"no id in {path} is one of {dataset.name}'s; check both files")
    notes = [dataset.description]
    if missing := len(records) - matched:
        notes.append(f"{path.name} lacks {missing} of the cases; each is a structure error.")
    if extra := len(answers) - matched:
        notes.append(f"{extra} of the predictions in {path.name} are for no case scored here.")
    if any(answer.verdict is None for answer in answers.values()):
        notes.append("A prediction that states no verdict has the one that its values imply.")
    return score(records, str(path), dataset.name, notes)
