"""Reading trails in the order in which they were made, as a stream for each model and role."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from auditflow.errors import UsageError
from auditflow.eval.log import LOG, is_log, read_log
from auditflow.eval.watch.events import trails_of
from auditflow.eval.watch.ngrams import Trail
from auditflow.results import AuditResult
from auditflow.results.saved import read_report
from auditflow.store import Store

_BUILT_IN = "the built-in policy"


class NamedTrail(NamedTuple):
    stream: str
    name: str
    events: Trail
    failed: bool  # the model or agent did not finish the case


def from_store(since: int) -> Iterator[NamedTrail]:
    with Store() as store:
        for run in sorted(row.id for row in store.runs() if row.id >= since):
            yield from _of_audit(store.load(run), f"run {run}")


def from_files(paths: Iterable[Path]) -> Iterator[NamedTrail]:
    """Each is an evaluation's folder or log, or an audit's JSON report."""
    for path in paths:
        logs = [path] if is_log(path) else sorted(path.glob(f"*/{LOG}"))
        if not logs and path.is_dir():
            raise UsageError(f"{path} has no {LOG}; name the folder of an `eval run`")
        yield from () if logs else _of_audit(read_report(path), path.name)
        for run in map(read_log, logs):
            system = run.header.system
            driver = run.header.model or (system if ":" in system else _BUILT_IN)
            driver = "the script" if run.header.error_rate else driver
            driver += "" if system in (driver, "full") else f" in {system}"  # other tools or gates
            for record in run.records:
                for kind, events in record.trails.items():
                    name, failed = f"{system} {record.id}", bool(record.failure)
                    yield NamedTrail(f"{driver}, {kind}", name, tuple(events), failed)


def _of_audit(result: AuditResult, source: str) -> Iterator[NamedTrail]:
    # By id, since a report's own order puts like findings together, which would look like change.
    for finding in sorted([*result.findings, *result.observations], key=lambda f: f.id):
        for opinion, (kind, events) in zip(
            finding.auditors, trails_of(finding).items(), strict=True
        ):
            stream = f"{opinion.model or _BUILT_IN}, {kind}"
            failed = bool(opinion.model_failure)
            yield NamedTrail(stream, f"{source} {finding.id}", tuple(events), failed)
