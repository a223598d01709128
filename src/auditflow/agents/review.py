"""The senior's review of one junior's work. None of it reveals the other junior's."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from auditflow.agents.desk import Desk
from auditflow.agents.opinions import Opinion, opinion
from auditflow.aggregation.masses import Evidence
from auditflow.results.case import CaseName
from auditflow.results.trail import REPORT, Step
from auditflow.tools import schemas
from auditflow.verification.schemas import Action, Condition, Schema

if TYPE_CHECKING:
    from auditflow.verification.workflow import Conflict

REVIEW = "review"
_VALUES = ("reported", "expected")
_UNSUPPORTED = "your report does not agree with the evidence that it cites"


class Objection(NamedTuple):
    text: str
    conflict: "Conflict | None" = None


def is_sound(desk: Desk) -> bool:
    """Whether `review_action` holds. Saying why it does not takes the solver."""
    if (report := desk.report) is None:
        return False
    cited = {e.tool for e in desk.entries if e.id in report.cites and desk.answers(e.observation)}
    if not cited.issuperset(desk.duties):
        return False
    supported = opinion(desk, cited=True)
    return supported is None or (
        report.verdict == supported.mass.verdict
        and all(
            Decimal(stated) == Decimal(shown)
            for field in _VALUES
            if (stated := getattr(report, field)) and (shown := getattr(supported, field))
        )
    )


def objections(desk: Desk) -> list[Objection]:
    """What the junior must mend, each made from a minimal conflict core."""
    if is_sound(desk):
        return []
    from auditflow.solver.constraints import SolverTimeoutError
    from auditflow.verification.workflow import conflicts

    actions = [Action(step.id, Schema(), written(step)) for step in desk.steps()]
    workflow = [*actions, review_action(desk)]
    try:
        found = list(conflicts(schemas.case_values(desk.case), workflow))
    except SolverTimeoutError:
        found = []
    worded = {complaint(conflict): conflict for conflict in found}
    return [Objection(*item) for item in worded.items()] or [Objection(_UNSUPPORTED)]


def accepted(desk: Desk, faults: Sequence[Objection]) -> Opinion:
    """Work that is still faulty after the last round counts for nothing."""
    if faults or desk.report is None:
        return Opinion(f"No acceptable report: {'; '.join(fault.text for fault in faults)}.")
    if supported := opinion(desk, cited=True):
        return supported
    # Only with the checker withheld: then there is nothing but the junior's word.
    verdict = desk.report.verdict
    evidence = None if verdict == "undecided" else Evidence(verdict == "violation", clearance=0.0)
    return Opinion(
        "No checker confirms this.", evidence, desk.report.reported, desk.report.expected
    )


def written(step: Step) -> dict[str, object]:
    """The variables that a junior's step writes, and that a review may read."""
    values = schemas.written(step)
    if step.result is not None:
        values[f"{step.role}.ran.{step.tool}"] = True
    if step.result is not None and step.tool == REPORT:
        said, cites = step.arguments, step.arguments.get("cites")
        values |= {f"{{step}}.{field}": _stated(said.get(field)) for field in _VALUES}
        values |= {"{step}.verdict": said.get("verdict"), reported_in(step.role, step.round): True}
        values["{step}.cites"] = cites
        for cited in cites if isinstance(cites, list) else ():
            values[f"{{step}}.cites.{cited}"] = True
    return values


def reported_in(role: str, round: int) -> str:
    return f"{role}.reported.{round}"


def review_action(desk: Desk) -> Action:
    """The review as the last action of a junior's workflow."""
    report = desk.entries[-1].id if desk.report else None
    conditions = [condition for duty in desk.duties for condition in _duty(desk, duty, report)]
    writes: dict[str, object] = {"true": True}
    if report or all(_done(desk, duty) for duty in desk.duties):
        text = "you gave no report that passed the gate; report what you have found"
        conditions.append(_required(reported_in(desk.role, desk.round), text))
    if report and (supported := opinion(desk, cited=True)):
        writes["evidence.verdict"] = supported.mass.verdict
        text = "you report {0}, but your evidence says {1}"
        conditions.append(Condition("domain", (f"{report}.verdict", "evidence.verdict"), text))
        for field in _VALUES:
            writes[f"evidence.{field}"] = schemas.amount(getattr(supported, field))
            text = f"you give {{0}} as {field}, but your evidence has {{1}}"
            reads = f"{report}.{field}", f"evidence.{field}"
            conditions.append(Condition("domain", reads, text, numeric=True))
    return Action(f"{REVIEW} of {desk.role}", Schema(invariants=tuple(conditions)), writes)


def complaint(conflict: "Conflict") -> str:
    failed = conflict.core[-1]
    aspect = failed.variables[0].rpartition(".")[2]
    return (failed.complaint or "").format(*(_shown(v, aspect) for v in conflict.values()))


def _done(desk: Desk, duty: str) -> bool:
    return any(entry.tool == duty and desk.answers(entry.observation) for entry in desk.entries)


def _attempt(desk: Desk, duty: str) -> str | None:
    """The step that comes nearest to doing a duty."""
    cites = desk.report.cites if desk.report else ()
    tries = [entry for entry in desk.entries if entry.tool == duty and entry.shown]
    best = max(
        reversed(tries), key=lambda e: (e.id in cites, desk.answers(e.observation)), default=None
    )
    return best.id if best else None


def _duty(desk: Desk, duty: str, report: str | None) -> Iterator[Condition]:
    yield _required(f"{desk.role}.ran.{duty}", f"run {duty} on the case")
    if step := _attempt(desk, duty):
        for aspect in CaseName.model_fields:
            yield schemas.coupling(step, aspect, "you checked {0}; the case is {1}")
        if report:
            yield _required(f"{report}.cites.{step}", f"cite your {duty} step, {step}")


def _required(variable: str, complaint: str) -> Condition:
    return Condition("precondition", (variable, "true"), complaint)


def _stated(value: object) -> object:
    return None if value is None else schemas.amount(str(value))


def _shown(value: Any, aspect: str) -> str:
    if aspect == "dimensions" and isinstance(value, list):
        pairs = (f"{d.get('axis')}={d.get('member')}" for d in value if isinstance(d, dict))
        return ", ".join(pairs) or "no dimension"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return f"no {aspect}" if value is None else str(value)
