"""Adding the causes to an audit's result."""

import hashlib
from collections.abc import Mapping, Sequence
from decimal import localcontext
from typing import Literal

from auditflow.causes.checks import CheckIndex, is_incomplete
from auditflow.causes.conflicts import ConstraintGraph, FailureSlice
from auditflow.causes.edits import edits_of
from auditflow.causes.repairs import Repair
from auditflow.causes.search import CaseGroup, RankedRepair, find_groups
from auditflow.causes.wording import describe, describe_edits
from auditflow.environment import Environment
from auditflow.results.audit import AuditResult
from auditflow.results.causes import Cause, CauseGroup, CausePath
from auditflow.results.edits import Edit, FactEdit
from auditflow.results.problems import joined_by_cause
from auditflow.rules.catalog import all_rules, is_tie, is_validator
from auditflow.rules.kit import Rule
from auditflow.rules.model import Case
from auditflow.rules.wording import name_fact
from auditflow.solver.constraints import SolverTimeoutError
from auditflow.xbrl.amounts import EXACT

# How many repairs may be weighed or proved for one filing.
_EFFORT_OF_AUDIT, _EFFORT_OF_EXPLAIN = 150, 20_000
_MAX_EVIDENCE = 8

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
        checks = CheckIndex(env, rules, findings=ids)
        graph = ConstraintGraph(checks)
        found = find_groups(checks, _EFFORT_OF_EXPLAIN if thorough else _EFFORT_OF_AUDIT)
        for number, group in enumerate(found, 1):
            groups.append(_group(graph, group, number, ids))
            causes += [_cause(graph, ranked, number, ids) for ranked in group.causes]
    return sorted(causes, key=lambda cause: cause.rank), groups


def _group(
    graph: ConstraintGraph, group: CaseGroup, number: int, ids: Mapping[Case, str]
) -> CauseGroup:
    status: _Status = "explained" if group.causes else "unexplained"
    message = "An audit limits its search for causes; explain the filing to search further."
    core, facts = [], 0
    if group.searched:
        failure = FailureSlice(graph, group.cases)
        facts = len(failure.facts)
        proved = _repair_message(graph.checks, group) if group.causes else None
        try:
            core = failure.core()
            message = proved or _no_repair_message(graph, failure, core)
        except SolverTimeoutError as error:
            status = "timed_out"
            message = f"Timed out: {error}. {proved or 'No repair was found.'}"
    return CauseGroup(
        number=number,
        findings=[ids[case] for case in group.cases],
        status=status,
        message=message,
        core=core,
        slice_facts=facts,
    )


def _repair_message(checks: CheckIndex, group: CaseGroup) -> str:
    if (tied := sum(cause.rank == 1 for cause in group.causes)) > 1:
        opening = (
            f"The evidence cannot tell {tied} causes apart, so check them against the books. "
            "Each has a repair that works"
        )
    elif (count := len(group.cases)) == 1:
        opening = "This repair clears the finding"
    else:
        opening = f"These {count} findings share a cause: one repair clears them all"
    return f"{opening}, and {_proof_scope(checks, group)}"


def _proof_scope(checks: CheckIndex, group: CaseGroup) -> str:
    """A proof says nothing of rules that were not run, or of what a rule left unchecked."""
    run = [swept.rule.number for swept in checks.sweeps]
    partly = [swept.rule.number for swept in checks.sweeps if is_incomplete(swept)]
    is_on_values = all(cause.candidate.repair.changes_only_values for cause in group.causes)
    ties = "breaks no tie that supports a number" if checks.tie_sweeps and is_on_values else ""
    is_whole = set(run) >= {
        number for number in all_rules() if not (is_tie(number) or is_validator(number))
    }
    under = f"the {len(run)} rules" if is_whole else _rules(run)
    rules = f"brings no new finding under {under}" if run else ""
    text = " and ".join(filter(None, (rules, ties))) + "."
    if not is_whole:
        text += " The other rules were not run."
    if checks.tie_sweeps and not ties:
        text += " The ties were not tested again."
    if partly:
        text += f" It may break what {_rules(partly)} could not check."
    return text


def _rules(numbers: Sequence[str]) -> str:
    return f"rule{'s' * (len(numbers) > 1)} {', '.join(numbers)}"


def _no_repair_message(graph: ConstraintGraph, failure: FailureSlice, core: list[str]) -> str:
    if not core:
        return "No repair is offered: the rounding of the numbers can account for the difference."
    opening = "No likely repair clears this finding without breaking something else."
    if len(core) <= 3:
        return opening  # the finding itself names the one or two numbers concerned
    suspects = [name_fact(graph.checks.env, fact) for fact in failure.suspects()]
    if not suspects:
        return (
            f"{opening} The checks that pass clear each of its numbers, so look at the choice of "
            "concepts and at the structure."
        )
    if len(suspects) > 4:
        return f"{opening} The checks that pass leave {len(suspects)} of its numbers in doubt."
    return f"{opening} If one number is wrong, it is {' or '.join(suspects)}."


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
    paths = graph.paths(repair, candidate.resolves)
    return Cause(
        kind=fix.kind,
        concept=fix.concept,
        label=env.label(fix.concept),
        period=str(fact.period) if fact else None,
        dimensions=dict(fact.dimensions) if fact else {},
        unit=fact.unit if fact else None,
        reported=old.value if old else None,
        proposed=None if is_moved else new.value if new else next(iter(weights), None),
        resolves=[ids[case] for case in candidate.resolves],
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
        singled_out=ranked.rank == 1 and not ranked.tied,
        changes_figure=any(isinstance(e, FactEdit) and e.changes_figure for e in edits),
    )


def _id(sha256: str, edits: Sequence[Edit]) -> str:
    text = sha256 + "".join(edit.model_dump_json() for edit in edits)
    return hashlib.sha256(text.encode()).hexdigest()[:8]
