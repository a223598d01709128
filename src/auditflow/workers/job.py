"""What a worker does with one filing."""

from pathlib import Path
from typing import NamedTuple

from auditflow.audit import audit_environment
from auditflow.environment.history import History
from auditflow.environment.opening import open_submission
from auditflow.report.formats import as_json
from auditflow.results import AuditResult
from auditflow.rules.catalog import select_rules
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library
from auditflow.validators import installed_validators, with_validators
from auditflow.xbrl.submission import Submission, read_submission


class JobOptions(NamedTuple):
    rules: tuple[str, ...]  # their numbers
    offline: bool
    json: bool  # whether the result will be printed as JSON
    validators: tuple[str, ...] = ()
    from_edgar: bool = False  # of one filing: we fetched it there


class JobResult(NamedTuple):
    result: AuditResult
    json: str | None  # serialised in the worker, so that the parent is no bottleneck


def audit_filing(
    source: str, filing: Path | Submission, options: JobOptions, history: History | None = None
) -> JobResult:
    settings, offline = Settings(), options.offline
    validators = installed_validators(options.validators, settings)
    submission = read_submission(filing, bool(validators)) if isinstance(filing, Path) else filing
    env = open_submission(submission, open_library(settings, offline), options.from_edgar)
    env = with_validators(env, submission, validators, settings, offline)
    env = env.with_history(history) if history else env
    result = with_source(audit_environment(env, select_rules(options.rules)), source)
    return JobResult(result, json_line(result) if options.json else None)


def with_source(result: AuditResult, source: str) -> AuditResult:
    return result.model_copy(update={"filing": result.filing.model_copy(update={"source": source})})


def json_line(result: AuditResult) -> str:
    return as_json(result.model_dump(mode="json"))
