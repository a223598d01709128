"""One filing from start to end."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from auditflow.agents.models.options import Models, staffed
from auditflow.environment import Environment, open_filing
from auditflow.errors import UsageError
from auditflow.report.layout import lay_out
from auditflow.results import AuditResult, FilingSummary, Finding, RuleResult, Skip, Versions
from auditflow.results.case import CaseName, Dimension
from auditflow.rules import catalog
from auditflow.rules.kit import Rule
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep, summarise, sweep
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library
from auditflow.tools.cases import find_checks, is_swept
from auditflow.xbrl.amounts import grouped

if TYPE_CHECKING:
    from auditflow.agents.team import Team

EXAMPLE = Path(__file__).parent / "example" / "filing"
_MAX_WARNINGS = 50  # of each kind


def audit(
    path: str | os.PathLike[str],
    *,
    rules: str | Iterable[str] = "all",
    offline: bool = False,
    model: str | Models | None = None,
) -> AuditResult:
    """Audit a filing: a zip, a folder, an inline page or an instance.

    `rules` is "all", "core" or rule numbers. `model` lets a language model drive the auditors.
    Raises AuditError when the audit cannot run.
    """
    selected = catalog.select_rules(rules)
    env = load(path, offline)
    return staffed(model, lambda team: audit_environment(env, selected, team))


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
    return staffed(model, lambda team: check_environment(env, case, team))


def load(path: str | os.PathLike[str], offline: bool) -> Environment:
    if not os.fspath(path):
        raise UsageError("the path is empty; name a filing")
    settings = Settings()
    if Path(path).resolve().is_relative_to(EXAMPLE.resolve()):
        settings = settings.model_copy(update={"taxonomy_dir": EXAMPLE.parent / "taxonomy"})
        offline = True
    return open_filing(Path(path), open_library(settings, offline))


def audit_environment(
    env: Environment, rules: Sequence[Rule], team: "Team | None" = None, *, thorough: bool = False
) -> AuditResult:
    sweeps = [sweep(env, rule) for rule in rules]
    cases = [
        check
        for swept in sweeps
        for check in swept.checks.values()
        if check.outcome in ("violation", "undecided")
    ]
    result = _result(env, sweeps, _investigate(env, cases, team))
    if not any(check.relation and check.outcome == "violation" for check in cases):
        return result  # without importing z3
    from auditflow.causes.explaining import with_causes

    return with_causes(result, env, rules, thorough)


def check_environment(env: Environment, case: CaseName, team: "Team | None" = None) -> AuditResult:
    checks = find_checks(env, case)
    asked = [c._replace(outcome="undecided") if c.outcome == "skipped" else c for c in checks]
    swept = summarise(env, catalog.find_rule(case.rule), asked)
    outside = any(c.relation and not is_swept(env, c) for c in checks)
    note = "An audit does not make this check: the DQC's rule leaves out this statement or period."
    return _result(env, [swept], _investigate(env, checks, team), [note] if outside else [])


def report_on(
    env: Environment, sweeps: list[Sweep], cases: Sequence[Check], team: "Team | None" = None
) -> AuditResult:
    """For a part of an audit's checks, such as those that a question means."""
    return _result(env, sweeps, _investigate(env, cases, team))


def _investigate(env: Environment, checks: Sequence[Check], team: "Team | None") -> list[Finding]:
    if not checks and team is None:
        return []  # without importing LangGraph, which takes longer than a whole audit
    from auditflow.agents.team import Team

    return (team or Team()).investigate(env, checks)


def _result(
    env: Environment, sweeps: list[Sweep], findings: list[Finding], notes: Sequence[str] = ()
) -> AuditResult:
    return AuditResult(
        filing=_summary(env),
        versions=Versions(
            auditflow=version("auditflow-xbrl"),
            rules=catalog.version(),
            taxonomy=env.taxonomy.name,
            lists=env.taxonomy.lists,
        ),
        warnings=[*notes, *_warnings(env)],
        rules=[_rule_result(env, swept) for swept in sweeps],
        findings=findings,
        layouts=lay_out(env, findings),
    )


def _summary(env: Environment) -> FilingSummary:
    def cover(name: str) -> str | None:
        fact = env.cover_fact(name)
        return " ".join(fact.text.split()) if fact and fact.text else None

    form = env.cover_fact("DocumentType")
    return FilingSummary(
        source=env.filing.source,
        sha256=env.filing.sha256,
        entity=cover("EntityRegistrantName"),
        cik=cover("EntityCentralIndexKey") or env.filing.facts[0].entity,
        form=cover("DocumentType"),
        period_end=cover("DocumentPeriodEndDate") or (str(form.period.end) if form else None),
        facts=len(env.filing.facts),
    )


def _warnings(env: Environment) -> list[str]:
    conflicts = [
        f"Inconsistent duplicates of {pair[0].concept} for {pair[0].period}"
        + "".join(f", {axis}={member}" for axis, member in pair[0].dimensions)
        + ": "
        + " and ".join(f"{grouped(fact.amount)} at {fact.file}:{fact.line}" for fact in pair)
        + "."
        for pair in env.conflicts()
    ]
    warnings: list[str] = []
    for kind in (
        [f"Not read: {why}." for why in env.filing.unread],
        conflicts,
        env.filing.warnings,
    ):
        warnings += kind[:_MAX_WARNINGS]
        if len(kind) > _MAX_WARNINGS:
            warnings.append(f"{len(kind) - _MAX_WARNINGS} more warnings like the last.")
    return warnings


def _rule_result(env: Environment, swept: Sweep) -> RuleResult:
    skipped: dict[str, list[Case]] = {}
    for case, check in swept.checks.items():
        if check.outcome == "skipped":
            skipped.setdefault(check.message, []).append(case)
    return RuleResult(
        rule=swept.rule.number,
        title=swept.rule.title,
        status=swept.status,
        checked=swept.checked,
        reason=swept.reason,
        lacks_taxonomy=bool(swept.missing_files),
        missing_files=list(swept.missing_files),
        skipped=[_skip(env, reason, cases) for reason, cases in skipped.items()],
    )


def _skip(env: Environment, reason: str, cases: list[Case]) -> Skip:
    def subject(case: Case) -> str:
        role = case.statement or ""
        return env.label(case.concept, role) if case.concept else env.statement(role).title

    periods = {case.period for case in cases}
    return Skip(
        reason=reason,
        count=len(cases),
        subjects=list(dict.fromkeys(map(subject, cases)))[:10],
        periods=[] if None in periods else sorted(map(str, periods)),
    )
