"""What makes a junior's report sound. The senior's review and `verify` both apply this.

The predicates are first evaluated as they stand. Only a report that fails them reaches the solver,
which finds the minimal cores that the feedback is worded from.
"""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from auditflow.results.case import CaseName
from auditflow.results.trail import REPORT, Step, subject_of
from auditflow.verification.schemas import Action, Predicate, Schema, amount

if TYPE_CHECKING:
    from auditflow.verification.workflow import Inconsistency

REVIEW = "review"
_AMOUNTS = ("reported", "expected")
_UNSUPPORTED = "your report does not agree with the evidence that it cites"


class Work(NamedTuple):
    """What a junior has submitted by the end of a round."""

    role: str
    round: int
    case: CaseName
    steps: Sequence[Step]
    required_tools: Sequence[str]
    evidence: Mapping[str, str | None] | None  # the verdict and amounts that its citations support


class Objection(NamedTuple):
    text: str
    conflict: "Inconsistency | None" = None


def is_sound(work: Work) -> bool:
    review, values = review_action(work), case_values(work.case)
    for action in (*_actions(work), review):
        values.update(action.writes)
    return all(predicate.is_met(values) for predicate in review.schema.invariants)


def objections(work: Work) -> list[Objection]:
    """What the junior must correct. Empty for a sound report."""
    if is_sound(work):
        return []
    from auditflow.solver.constraints import SolverTimeoutError
    from auditflow.verification.workflow import conflicts

    try:
        found = list(conflicts(case_values(work.case), [*_actions(work), review_action(work)]))
    except SolverTimeoutError:
        found = []
    worded = {complaint(conflict): conflict for conflict in found}
    return [Objection(*item) for item in worded.items()] or [Objection(_UNSUPPORTED)]


def review_action(work: Work) -> Action:
    """The review as the last action of a junior's workflow."""
    last = work.steps[-1] if work.steps else None
    report = last if last and last.round == work.round and _is_report(last) else None
    attempts = {tool: _best_attempt(work, tool, report) for tool in work.required_tools}
    predicates = [p for item in attempts.items() for p in _tool_predicates(work, *item, report)]
    writes: dict[str, object] = {"true": True}
    if report or all(step and step.on_case for step in attempts.values()):
        text = "you gave no report that passed the gate; report what you have found"
        predicates.append(_required(reported_in(work.role, work.round), text))
    if report and work.evidence:
        writes |= {f"evidence.{field}": amount(value) for field, value in work.evidence.items()}
        text = "you report {0}, but your evidence says {1}"
        predicates.append(Predicate("domain", (f"{report.id}.verdict", "evidence.verdict"), text))
        for field in _AMOUNTS:
            text = f"you give {{0}} as {field}, but your evidence has {{1}}"
            reads = f"{report.id}.{field}", f"evidence.{field}"
            predicates.append(Predicate("domain", reads, text, numeric=True))
    return Action(f"{REVIEW} of {work.role}", Schema(invariants=tuple(predicates)), writes)


def case_values(case: CaseName) -> dict[str, object]:
    return {f"case.{aspect}": value for aspect, value in case.model_dump(mode="json").items()}


def written(step: Step) -> dict[str, object]:
    """The variables that a junior's step writes, and that a review may read."""
    id, about = step.id, subject_of(step.arguments, step.result)
    values = {f"{id}.about.{aspect}": value for aspect, value in about.items()}
    if step.result is not None:
        values[f"{step.role}.ran.{step.tool}"] = True
    if _is_report(step):
        for field in _AMOUNTS:
            stated = step.arguments.get(field)
            values[f"{id}.{field}"] = None if stated is None else amount(str(stated))
        values |= {f"{id}.cites.{cited}": True for cited in cited_by(step)}
        values[f"{id}.verdict"] = step.arguments.get("verdict")
        values[reported_in(step.role, step.round)] = True
    return values


def cited_by(step: Step | None) -> list[object]:
    cites = step.arguments.get("cites") if step and step.tool == REPORT else None
    return cites if isinstance(cites, list) else []


def reported_in(role: str, round: int) -> str:
    return f"{role}.reported.{round}"


@lru_cache(maxsize=4096)  # every review states the same few dozen
def coupling(step: str, aspect: str, complaint: str) -> Predicate:
    return Predicate("coupling", (f"{step}.about.{aspect}", f"case.{aspect}"), complaint)


def complaint(conflict: "Inconsistency") -> str:
    failed = conflict.core[-1]
    aspect = failed.variables[0].rpartition(".")[2]
    return (failed.complaint or "").format(*(_in_words(v, aspect) for v in conflict.values()))


def _actions(work: Work) -> list[Action]:
    reviewed = (step for step in work.steps if step.tool in (REPORT, *work.required_tools))
    return [Action(step.id, Schema(), written(step)) for step in reviewed]


def _is_report(step: Step) -> bool:
    return step.tool == REPORT and step.result is not None


def _best_attempt(work: Work, tool: str, report: Step | None) -> Step | None:
    """Of a tool's results: a cited one, then one on the case, then the latest."""
    tries = [step for step in reversed(work.steps) if step.tool == tool and step.result]
    return max(tries, key=lambda step: (step.id in cited_by(report), step.on_case), default=None)


def _tool_predicates(
    work: Work, tool: str, step: Step | None, report: Step | None
) -> Iterator[Predicate]:
    yield _required(f"{work.role}.ran.{tool}", f"run {tool} on the case")
    if step:
        for aspect in CaseName.model_fields:
            yield coupling(step.id, aspect, "you checked {0}; the case is {1}")
    if step and report:
        yield _required(f"{report.id}.cites.{step.id}", f"cite your {tool} step, {step.id}")


def _required(variable: str, complaint: str) -> Predicate:
    return Predicate("precondition", (variable, "true"), complaint)


def _in_words(value: object, aspect: str) -> str:
    if aspect == "dimensions" and isinstance(value, list):
        pairs = (f"{d.get('axis')}={d.get('member')}" for d in value if isinstance(d, dict))
        return ", ".join(pairs) or "no dimension"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return f"no {aspect}" if value is None else str(value)
