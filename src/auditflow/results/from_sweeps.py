"""Building an audit's result from its rules' sweeps."""

from collections.abc import Sequence
from importlib.metadata import version

from auditflow.environment import Environment
from auditflow.results.audit import (
    MAX_SUBJECTS,
    AuditResult,
    FilingSummary,
    RuleResult,
    Skip,
    Versions,
)
from auditflow.results.finding import Finding
from auditflow.results.from_ties import coverage_of
from auditflow.results.history import compared_with
from auditflow.results.layout import Layout
from auditflow.results.numbers import numbers_of
from auditflow.rules import catalog
from auditflow.rules.model import Case
from auditflow.rules.sweep import Sweep
from auditflow.xbrl.amounts import grouped

_MAX_WARNINGS = 50  # of each kind


def result_of(
    env: Environment, sweeps: Sequence[Sweep], findings: list[Finding], layouts: list[Layout]
) -> AuditResult:
    previous = compared_with(env)
    coverage, workpaper = coverage_of(env, sweeps, previous)
    return AuditResult(
        filing=_summary(env),
        versions=Versions(
            auditflow=version("auditflow-xbrl"),
            rules=catalog.version(),
            taxonomy=env.taxonomy.name,
            lists=env.taxonomy.lists,
        ),
        from_edgar=env.filing.from_edgar,
        previous=previous,
        warnings=_warnings(env),
        rules=[_rule_result(env, swept) for swept in sweeps],
        findings=findings,
        coverage=coverage,
        layouts=layouts,
        workpaper=workpaper,
        numbers=numbers_of(env),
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
        subjects=list(dict.fromkeys(map(subject, cases)))[:MAX_SUBJECTS],
        periods=[] if None in periods else sorted(map(str, periods)),
    )
