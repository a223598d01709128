"""Adding the causes to an audit's result."""

import hashlib
from collections.abc import Mapping, Sequence
from decimal import localcontext
from typing import Literal

from auditflow.causes.checks import CheckIndex, figures_of
from auditflow.causes.claims import no_repair_message, repair_message, withheld_message
from auditflow.causes.conflicts import ConstraintGraph, FailureSlice
from auditflow.causes.edits import edits_of
from auditflow.causes.ranking import CaseGroup, RankedRepair
from auditflow.causes.repairs import Repair
from auditflow.causes.search import find_groups
from auditflow.causes.wording import describe, describe_edits, name_value
from auditflow.environment import Environment
from auditflow.results.audit import AuditResult
from auditflow.results.causes import Cause, CauseGroup, CausePath
from auditflow.results.edits import Edit, FactEdit
from auditflow.results.problems import joined_by_cause
from auditflow.rules.kit import Rule
from auditflow.rules.model import Case
from auditflow.solver.constraints import SolverTimeoutError
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.values import Fact

# How many repairs may be weighed or proved for one filing.
_EFFORT_OF_AUDIT, _EFFORT_OF_EXPLAIN = 150, 20_000
_MAX_EVIDENCE = 8
_MAX_SUSPECTS = 30

_Status = Literal["explained", "unexplained", "timed_out"]


def with_causes(
    result: AuditResult, env: Environment, rules: Sequence[Rule], thorough: bool = False
) -> AuditResult:
    ids = {case: finding.id for finding in result.findings if (case := finding.case.as_case())}
    causes, groups = find_causes(env, rules, ids, thorough)
    findings = joined_by_cause(result.findings, groups)
    return result.model_copy(
        update={"findings": findings, "causes": causes, "cause_groups": groups}
    )


def find_causes(
    env: Environment, rules: Sequence[Rule], ids: Mapping[Case, str], thorough: bool
) -> tuple[list[Cause], list[CauseGroup]]:
    causes: list[Cause] = []
    groups: list[CauseGroup] = []
    with localcontext(EXACT):
        with_ties = thorough or any(rule.family.is_evidence for rule in rules)
        checks = CheckIndex(env, rules, findings=ids, with_ties=with_ties)
        graph = ConstraintGraph(checks)
        found = find_groups(checks, _EFFORT_OF_EXPLAIN if thorough else _EFFORT_OF_AUDIT)
        for number, group in enumerate(found, 1):
            groups.append(_group(graph, group, number, ids))
            causes += [_cause(graph, ranked, number, ids) for ranked in group.causes]
    return sorted(causes, key=lambda cause: cause.rank), groups


def _group(
    graph: ConstraintGraph, group: CaseGroup, number: int, ids: Mapping[Case, str]
) -> CauseGroup:
    checks = graph.checks
    status: _Status = "explained" if group.causes else "unexplained"
    message = "An audit limits its search for causes; explain the filing to search further."
    core: list[str] = []
    facts, suspects = 0, list[Fact]()
    is_sure = any(cause.singled_out for cause in group.causes)
    if group.searched and (sums := [case for case in group.cases if case in checks.failed]):
        failure = FailureSlice(graph, sums)
        facts = len(failure.facts)
        try:
            core = failure.core()
            suspects = failure.suspects() if core and not is_sure else []
            # The solver takes a ratio's denominator as given.
            below = (fact for case in sums for _, fact in checks.relations[case].per)
            suspects += [] if is_sure else [f for f in dict.fromkeys(below) if f not in suspects]
        except SolverTimeoutError as error:
            status, message = "timed_out", f"Timed out: {error}. "
    elif group.searched and not is_sure:
        suspects = figures_of(checks.violations[group.cases[0]])
    names = [name_value(checks.env, fact) for fact in suspects[:_MAX_SUSPECTS]]
    if group.causes:
        message = message * (status == "timed_out") + repair_message(checks, group)
    elif status == "timed_out":
        message += "No repair was found."
    elif group.withheld:
        message = withheld_message(checks.env, group.withheld)
    elif group.searched:
        message = no_repair_message(checks.env, bool(core) or not facts, suspects)
    return CauseGroup(
        number=number,
        findings=[ids[case] for case in group.cases],
        status=status,
        message=message,
        core=core,
        slice_facts=facts,
        suspects=names,
    )


def _cause(
    graph: ConstraintGraph, ranked: RankedRepair, group: int, ids: Mapping[Case, str]
) -> Cause:
    env, candidate = graph.checks.env, ranked.candidate
    repair, fix = candidate.repair, candidate.repair.fixes[0]
    old, new = fix.changes[0] if fix.changes else (None, None)
    fact = old or new
    weights = [arc.weight for arc in fix.added if fix.kind in ("weight", "missing_child")]
    is_moved = old and new and old.value == new.value
    clues = sorted((c for c in candidate.clues if c.text), key=lambda clue: -abs(clue.weight))
    texts = dict.fromkeys(f"{'' if c.weight > 0 else 'Against: '}{c.text}" for c in clues)
    edits = edits_of(env, repair)
    first_edit, *_ = edits_of(env, Repair((fix,)))
    paths = graph.paths(repair, candidate.cases)
    return Cause(
        kind=fix.kind,
        concept=fix.concept,
        label=env.label(fix.concept),
        period=str(fact.period) if fact else None,
        dimensions=dict(fact.dimensions) if fact else {},
        unit=fact.unit if fact else None,
        reported=old.value if old else None,
        proposed=None if is_moved else new.value if new else next(iter(weights), None),
        resolves=[ids[case] for case in candidate.resolves if case in ids],
        group=group,
        rank=ranked.rank,
        tied=ranked.tied,
        message=describe(env, repair),
        evidence=list(texts)[:_MAX_EVIDENCE],
        changes=describe_edits(env, edits),
        location=first_edit.location,
        paths=[CausePath(finding=ids[case], steps=steps) for case, steps in paths],
        edits=edits,
        id=_id(env.filing.sha256, edits),
        singled_out=ranked.singled_out,
        reduces=[ids[case] for case in candidate.reduces],
        changes_figure=any(isinstance(e, FactEdit) and e.changes_figure for e in edits),
    )


def _id(sha256: str, edits: Sequence[Edit]) -> str:
    text = sha256 + "".join(edit.model_dump_json() for edit in edits)
    return hashlib.sha256(text.encode()).hexdigest()[:8]
