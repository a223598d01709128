"""Running one system on a set, resuming from its log."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path

from auditflow.aggregation.masses import PARAMETERS
from auditflow.eval.agents import Agent
from auditflow.eval.answers import UNDECIDED
from auditflow.eval.cases import CaseReader, NoEvidenceError
from auditflow.eval.dataset import Dataset, Example, write_rows
from auditflow.eval.log import CaseOutcome, Header, Record, RunLog, line_of, resumed
from auditflow.eval.scoring import record_of
from auditflow.eval.systems import Solver
from auditflow.files import write_atomically
from auditflow.rules import catalog

PREDICTIONS = "predictions.jsonl"


def header_of(dataset: Dataset, solver: Solver, filings: Path | None) -> Header:
    team, system = solver.has_policy, solver.system
    versions = {"auditflow": version("auditflow-xbrl"), "rules": catalog.version()}
    return Header(
        log_version=1,
        dataset=dataset.name,
        description=dataset.description,
        system=system.name if isinstance(system, Agent) else system.value,
        model=solver.models.model if team and solver.models else None,
        error_rate=solver.error_rate if team else 0,
        seed=solver.seed if team and solver.error_rate else None,
        filings=str(filings) if filings else None,
        versions=versions | ({"agent": system.version} if isinstance(system, Agent) else {}),
        masses=asdict(PARAMETERS),
    )


def run(
    examples: Sequence[Example],
    header: Header,
    solver: Solver,
    cases: CaseReader,
    folder: Path,
    advance: Callable[[int], None],
    retry_failures: bool = False,
) -> RunLog:
    with resumed(folder, header, (str(example.id) for example in examples)) as (logged, log):
        records = {str(record.id): record for record in logged}
        due = [e for e in examples if _is_due(e, records.get(str(e.id)), retry_failures)]
        advance(len(examples) - len(due))
        for record in _solved(due, solver, cases):
            before = records.get(str(record.id))
            if before is None or before != record.model_copy(update={"seconds": before.seconds}):
                log.write(line_of(record))
                records[str(record.id)] = record
            advance(1)
        for example in examples:  # a corrected answer needs no new run
            if (record := records[str(example.id)]).gold != example.gold:
                records[str(example.id)] = record.model_copy(update={"gold": example.gold})
                log.write(line_of(records[str(example.id)]))
    chosen = [records[str(example.id)] for example in examples]
    rows = [example.submitted(records[str(example.id)].answer) for example in examples]
    write_atomically(folder / PREDICTIONS, write_rows(rows, ".jsonl"))
    return RunLog(header=header, records=chosen)


def digest(example: Example) -> str:
    text = f"{example.rule} {example.query}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _is_due(example: Example, record: Record | None, retry_failures: bool) -> bool:
    """Whether to run a case. One that lacked evidence is tried again: that costs no model call."""
    if record is None or not record.posed or (record.failure and retry_failures):
        return True
    return record.digest != digest(example)


def _solved(due: Sequence[Example], solver: Solver, cases: CaseReader) -> Iterator[Record]:
    if due:
        with solver.connected(is_planted=bool(due[0].planted)) as connected:
            yield from _in_threads(due, connected, cases)


def _in_threads(due: Sequence[Example], solver: Solver, cases: CaseReader) -> Iterator[Record]:
    """Threads only wait for a model. Cases are read between batches, as Arelle is not
    thread-safe."""
    jobs = solver.endpoint.concurrency if solver.endpoint else 1
    if jobs == 1:
        yield from (_begun(example, solver, cases)() for example in due)
        return
    pool = ThreadPoolExecutor(jobs)
    try:
        for start in range(0, len(due), 4 * jobs):
            batch = [_begun(example, solver, cases) for example in due[start : start + 4 * jobs]]
            yield from (done.result() for done in as_completed(map(pool.submit, batch)))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _begun(example: Example, solver: Solver, cases: CaseReader) -> Callable[[], Record]:
    """Reads the case, and returns a function that solves it."""
    started, key = time.perf_counter(), digest(example)
    solve: Callable[[], CaseOutcome]
    try:
        solve = solver.prepared(example, cases, key)
    except NoEvidenceError as error:
        solve = partial(CaseOutcome, answer=UNDECIDED, reason=str(error), posed=False)
    reading = time.perf_counter() - started

    def finish() -> Record:
        started = time.perf_counter()
        outcome = solve()
        seconds = round(reading + time.perf_counter() - started, 4)
        return record_of(example, outcome).model_copy(update={"digest": key, "seconds": seconds})

    return finish
