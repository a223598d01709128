"""A run's log: its settings on the first line, then a line for each case as it ends."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from auditflow.errors import UsageError
from auditflow.eval.answers import Answer
from auditflow.files import write_atomically
from auditflow.results.base import Result

LOG = "log.jsonl"
_DUE = "unfinished.txt"  # while a run lasts, the ids that it is to answer


class Header(Result):
    """What must be the same for a run to be resumed."""

    log_version: Literal[1]
    dataset: str
    description: str
    system: str  # a System, or an agent's package:callable
    model: str | None
    error_rate: float  # of the scripted policy
    seed: int | None  # of the scripted policy
    filings: str | None
    versions: dict[str, str]
    masses: dict[str, float]


class CaseOutcome(Result):
    """What a system made of one case."""

    answer: Answer
    probability: float | None = None  # of a violation
    trust: float | None = None
    conflict: float | None = None
    posed: bool = True  # False where the evidence was lacking, so that nobody was asked
    reason: str | None = None  # why it is undecided
    failure: str | None = None  # why the model failed, in any round
    reply: str | None = None  # of a model alone
    whole_filing: bool = False
    notes: tuple[str, ...] = ()
    input_tokens: int = 0
    output_tokens: int = 0
    trails: dict[str, list[str]] = Field(default_factory=dict)  # as events, for `eval watch`


class Record(CaseOutcome):
    id: str | int
    rule: str
    digest: str = ""  # of the rule and the query
    gold: Answer | None
    survived: bool | None = None
    seconds: float = 0
    slip: str | None = None  # in a planted set: its kind
    baselines: dict[str, Answer] = Field(default_factory=dict)  # and the guessers' answers


class RunLog(Result):
    header: Header
    records: list[Record]
    unfinished: int = 0  # cases that an interrupted run did not reach


def is_log(path: Path) -> bool:
    if not path.is_file():
        return (path / LOG).is_file()
    with path.open("rb") as file:
        return b'"log_version"' in file.read(100)


def read_log(path: Path) -> RunLog:
    """Of two records of a case, the later stands. A last line that was cut short is left out."""
    path = path / LOG if path.is_dir() else path
    lines = path.read_bytes().decode("utf-8-sig", errors="replace").split("\n")
    records = {}
    try:
        header = Header.model_validate_json(lines[0])
        for line in filter(str.strip, lines[1:]):
            if line is not lines[-1] or _is_record(line):
                record = Record.model_validate_json(line)
                records[str(record.id)] = record
    except ValidationError:
        raise UsageError(f"{path} is damaged or is not a run's log; move it away") from None
    marker = path.with_name(_DUE)
    due = marker.read_text(encoding="utf-8").splitlines() if marker.exists() else []
    unfinished = len(set(due) - records.keys())
    return RunLog(header=header, records=list(records.values()), unfinished=unfinished)


@contextmanager
def resumed(
    folder: Path, header: Header, ids: Iterable[str]
) -> Iterator[tuple[list[Record], IO[str]]]:
    """The records so far, and the log to append to."""
    path = folder / LOG
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=0):
            run = read_log(path) if path.exists() else RunLog(header=header, records=[])
            _refuse_other(folder, run, header)
            write_atomically(path, "".join(map(line_of, [header, *run.records])).encode())
            write_atomically(folder / _DUE, "\n".join(ids).encode())
            with path.open("a", encoding="utf-8", buffering=1) as log:
                yield run.records, log
            (folder / _DUE).unlink()
    except Timeout:
        raise UsageError(f"another run is writing to {folder}; choose another --output") from None


def line_of(entry: Result) -> str:
    return entry.model_dump_json() + "\n"


def _refuse_other(folder: Path, run: RunLog, header: Header) -> None:
    changed = [name for name, value in header if getattr(run.header, name) != value]
    if changed and run.records:
        raise UsageError(
            f"{folder} holds a run with another {changed[0]} "
            f"({getattr(run.header, changed[0])}); choose another --output"
        )


def _is_record(line: str) -> bool:
    try:
        return bool(Record.model_validate_json(line))
    except ValidationError:
        return False
