"""One filing from start to end: load it, sweep the rules, investigate findings, seek causes."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from auditflow.agents.models.options import Models
from auditflow.causes.checks import can_have_a_cause
from auditflow.edgar.cache import was_fetched
from auditflow.environment import Environment
from auditflow.environment.opening import open_submission
from auditflow.errors import UsageError
from auditflow.report.layout import lay_out
from auditflow.results import AuditResult
from auditflow.results.acceptance import with_acceptance
from auditflow.results.case import CaseName, Dimension
from auditflow.results.decisions import decided
from auditflow.results.from_check import finding_of
from auditflow.results.from_sweeps import result_of
from auditflow.results.merging import merged
from auditflow.rules import catalog
from auditflow.rules.kit import Rule
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep, summarise, sweep
from auditflow.rules.tieout.selection import cases_for_team
from auditflow.rules.validity.official import RULES
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library
from auditflow.tools.cases import find_checks, is_swept
from auditflow.validators import installed_validators, with_validators
from auditflow.xbrl.submission import read_submission

if TYPE_CHECKING:
    from auditflow.agents.team import Team

EXAMPLE = Path(__file__).parent / "example" / "filing"
_NOT_AUDITED = (
    "An audit does not make this check: the DQC's rule leaves out this statement or period."
)


def audit(
    path: str | os.PathLike[str],
    *,
    rules: str | Iterable[str] = "all",
    previous: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    validators: str | Iterable[str] = (),
    offline: bool = False,
    model: str | Models | None = None,
) -> AuditResult:
    """Audit a filing: a zip, a folder, an inline page or an instance.

    `rules` is "all", "core", a family or rule numbers. `previous` names earlier filings, folders
    of them, the SEC's company facts, or "edgar". `validators` are the official ones to run too:
    "edgar", "xule" or both. `model` lets a language model drive the auditors.
    Raises AuditError when the audit cannot run.
    """
    selected = catalog.select_rules(rules)
    named = [previous] if isinstance(previous, str | os.PathLike) else previous or ()
    env = load(path, offline, [os.fspath(name) for name in named], validators)
    return run_with_models(model, lambda team: audit_environment(env, selected, team))


def check(
    path: str | os.PathLike[str],
    *,
    rule: str,
    concept: str,
    period: str | date,
    dimensions: Mapping[str, str] | None = None,
    statement: str | None = None,
    offline: bool = False,
    model: str | Models | None = None,
) -> AuditResult:
    """Put one fact to the auditors. The result's findings may have the verdict "consistent"."""
    pairs = [Dimension(axis=axis, member=member) for axis, member in (dimensions or {}).items()]
    case = CaseName(
        rule=rule, concept=concept, period=str(period), dimensions=pairs, statement=statement
    )
    env = load(path, offline)
    return run_with_models(model, lambda team: check_environment(env, case, team))


def load(
    path: str | os.PathLike[str],
    offline: bool,
    previous: Sequence[str] = (),
    validators: str | Iterable[str] = (),
    *,
    copy_of: str | None = None,
) -> Environment:
    """`copy_of` names the original, whose taxonomy a copy of the packaged example needs."""
    if not os.fspath(path):
        raise UsageError("the path is empty; name a filing")
    settings = Settings()
    if Path(copy_of or path).resolve().is_relative_to(EXAMPLE.resolve()):
        settings = settings.model_copy(update={"taxonomy_dir": EXAMPLE.parent / "taxonomy"})
        offline = True
    chosen = installed_validators(validators, settings)
    submission = read_submission(Path(path), attachments=bool(chosen))
    env = open_submission(submission, open_library(settings, offline), was_fetched(Path(path)))
    env = with_validators(env, submission, chosen, settings, offline)
    if not previous:
        return env
    from auditflow.history.archive import history_of

    return env.with_history(history_of(env, previous, offline))


def audit_environment(
    env: Environment, rules: Sequence[Rule], team: "Team | None" = None, *, thorough: bool = False
) -> AuditResult:
    sweeps = [sweep(env, rule) for rule in rules]
    standing_for = cases_for_team(env, sweeps)
    flagged = list({check.case: check for check in standing_for.values()}.values())
    official = merged(env, sweeps)
    sweeps += [sweep(env, RULES[name]) for name in env.filing.validator_runs]
    result = decided(report_on(env, sweeps, flagged + official.checks, team), standing_for)
    result = with_acceptance(env, result, official.opinions)
    if not any(can_have_a_cause(standing_for[c]) for c in _violations(result) if c in standing_for):
        return result  # without importing z3
    from auditflow.causes.explaining import with_causes

    return with_causes(result, env, rules, thorough)


def _violations(result: AuditResult) -> list[Case | None]:
    return [f.case.as_case() for f in result.findings if f.verdict == "violation"]


def check_environment(env: Environment, case: CaseName, team: "Team | None" = None) -> AuditResult:
    checks = find_checks(env, case)
    asked = [c._replace(outcome="undecided") if c.outcome == "skipped" else c for c in checks]
    result = report_on(env, [summarise(env, catalog.find_rule(case.rule), asked)], checks, team)
    result = decided(result, {check.case: check for check in checks})
    if any(check.relation and not is_swept(env, check) for check in checks):
        return result.model_copy(update={"warnings": [_NOT_AUDITED, *result.warnings]})
    return result


def report_on(
    env: Environment, sweeps: Sequence[Sweep], checks: Sequence[Check], team: "Team | None" = None
) -> AuditResult:
    """The result of these sweeps, with an investigated finding for each of `checks`."""
    findings = [finding_of(env, check) for check in checks]
    if findings:  # importing LangGraph takes longer than auditing a clean filing
        from auditflow.agents.team import Team

        findings = (team or Team()).investigate(env, findings)
    return result_of(env, sweeps, findings, lay_out(env, findings))


def run_with_models(
    models: str | Models | None, work: Callable[["Team | None"], AuditResult]
) -> AuditResult:
    """Do the work with a team that these models drive, and add their usage to its result."""
    if models is None:
        return work(None)
    from auditflow.agents.models.connection import connect

    with connect(Models(models) if isinstance(models, str) else models) as connection:
        return connection.with_usage(work(connection.team()))
