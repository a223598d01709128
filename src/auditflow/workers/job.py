"""What a worker does with one filing."""

from pathlib import Path
from typing import NamedTuple

from auditflow.audit import audit_environment
from auditflow.environment.opening import open_submission
from auditflow.report.formats import as_json
from auditflow.results import AuditResult
from auditflow.rules.catalog import select_rules
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library
from auditflow.xbrl.submission import Submission, read_submission


class Order(NamedTuple):
    """What is the same for every filing of a screening."""

    rules: tuple[str, ...]
    offline: bool
    json: bool  # whether the results will be printed


class Audited(NamedTuple):
    result: AuditResult
    json: str | None  # written here, since one parent serves all workers


def audit_filing(source: str, filing: Path | Submission, order: Order) -> Audited:
    submission = read_submission(filing) if isinstance(filing, Path) else filing
    env = open_submission(submission, open_library(Settings(), order.offline))
    result = renamed(audit_environment(env, select_rules(order.rules)), source)
    return Audited(result, json_line(result) if order.json else None)


def renamed(result: AuditResult, source: str) -> AuditResult:
    return result.model_copy(update={"filing": result.filing.model_copy(update={"source": source})})


def json_line(result: AuditResult) -> str:
    return as_json(result.model_dump(mode="json"))
