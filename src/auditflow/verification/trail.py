"""A trail as a workflow: each step with its schema, and the constraints across steps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from operator import le, ne
from typing import Any

from auditflow.results import Finding
from auditflow.results.trail import FEEDBACK, FUSE, MAX_ROUNDS, REPLY, REPORT, Step, subject_of
from auditflow.tools.registry import TOOLS
from auditflow.verification import review
from auditflow.verification.review import Work
from auditflow.verification.schemas import Action, Predicate, Schema, Values, amount

FINDING = "finding"  # the last action: it states what the trail came to
LATEST = "trail.latest"

_COUPLED = ("concept", "period", "unit", "dimensions")
_OUTCOME = ("{step}.call", "{step}.error", "{step}.result", "{step}.record")
_IN_ORDER = Predicate("precondition", (LATEST, "before.{step}"), "it follows {0}, not {1}")
_WITHIN_ROUNDS = Predicate(
    "domain", ("{step}.round", "rounds"), "it is in round {0} of {1}", le, numeric=True
)


def _invariant(fields: str, complaint: str, holds: Callable[..., Any]) -> Predicate:
    reads = tuple(f"{{step}}.{field}" for field in fields.split())
    return Predicate("invariant", reads, complaint, holds, numeric=True)


_CERTIFIED = _invariant("planned steps_left", "its certificate plans {0} steps with {1} left", le)
_INTERVAL = (
    _invariant("amount.low amount.value", "its range starts at {0}, above its value of {1}", le),
    _invariant("amount.value amount.high", "its range ends at {1}, below its value of {0}", le),
)
# `amount.x` is the field x of the tool's result. A tool that is not listed is still replayed.
_TOOL_INVARIANTS = {
    "rounding_interval": _INTERVAL,
    "weighted_sum": _INTERVAL,
    "recompute": (
        _invariant(
            "amount.reported amount.computed amount.gap",
            "{0} and {1} are not {2} apart",
            lambda left, right, gap: gap * (gap - left + right) * (gap + left - right) == 0,
        ),
    ),
    "check_rule": (
        _invariant(
            "amount.arithmetic.gap amount.arithmetic.tolerance",
            "a gap of {0} or a tolerance of {1} is below zero",
            lambda gap, tolerance: (gap >= 0) & (tolerance >= 0),
        ),
    ),
}


def given(finding: Finding, replayed: Finding) -> Values:
    """The values before the first step. The replay gives the order that steps must have."""
    ids = [*(step.id for step in replayed.trail), FINDING]
    order = {f"before.{id}": before for before, id in zip(["start", *ids], ids, strict=False)}
    fixed = {LATEST: "start", "rounds": Decimal(MAX_ROUNDS), "true": True}
    return review.case_values(finding.case) | order | fixed


def workflow(finding: Finding, submissions: Sequence[Work]) -> Iterator[Action]:
    last = {step.role: position for position, step in enumerate(finding.trail)}
    for position, step in enumerate(finding.trail):
        schema = step_schema(step, finding.trail[:position])
        yield Action(step.id, schema, written(step) | {LATEST: step.id})
        if position == last[step.role] and (work := _accepted(finding, step, submissions)):
            yield review.review_action(work)
    reads = tuple(f"{step.id}.result" for step in finding.trail[-1:])
    yield Action(FINDING, Schema(reads, (_IN_ORDER,), ("{step}.result",)), stated(finding))


def written(step: Step) -> dict[str, object]:
    record = step.model_dump(mode="json", exclude={"id", "tool", "arguments", "result", "error"})
    values = review.written(step) | {
        "{step}.call": {"tool": step.tool, "arguments": step.arguments},
        "{step}.result": step.result,
        "{step}.error": step.error,
        "{step}.record": record,
        "{step}.round": Decimal(step.round),
    }
    for invariant in _TOOL_INVARIANTS.get(step.tool, ()):
        values |= {name: amount(_at(step.result, name.split(".")[2:])) for name in invariant.reads}
    if step.certificate:
        values["{step}.planned"] = Decimal(len(step.certificate.plan))
        values["{step}.steps_left"] = Decimal(step.certificate.steps_left)
    return values


def stated(finding: Finding) -> Values:
    """No replay gives reviews, validators' opinions, or a problem, which causes may join. The id
    is compared before."""
    apart = {"id", "problem", "trail", "review", "earlier_review", "reason", "validators"}
    return {"{step}.result": finding.model_dump(mode="json", exclude=apart)}


def step_schema(step: Step, earlier: Sequence[Step]) -> Schema:
    """Every step's effect is that its outcome is the replay's."""
    preconditions = [_IN_ORDER]
    invariants = [_WITHIN_ROUNDS, *([_CERTIFIED] if step.certificate else [])]
    invariants += _TOOL_INVARIANTS.get(step.tool, ())
    if step.role != "senior":
        reported = review.reported_in(step.role, step.round), "true"
        text = "it comes after the report that ended its round"
        preconditions.append(Predicate("exclusion", reported, text, ne))
    if step.tool in TOOLS and not step.aside:
        text = "it is about {0}; the case is {1}"
        aspects = [name for name in subject_of(step.arguments, step.result) if name in _COUPLED]
        invariants += [review.coupling(step.id, aspect, text) for aspect in aspects]
    reads = tuple(f"{source.id}.result" for source in _sources(step, earlier))
    return Schema(reads, tuple(preconditions), _OUTCOME, tuple(invariants))


def _at(value: object, path: list[str]) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _sources(step: Step, earlier: Sequence[Step]) -> list[Step]:
    """The steps whose values this one uses."""
    if step.role == "senior":
        return [other for other in earlier if other.tool == REPORT]
    cited = [other for other in earlier if other.id in review.cited_by(step)]
    return cited + [s for s in earlier if s.role == step.role and s.tool == REPLY][-1:]


def _accepted(finding: Finding, step: Step, submissions: Sequence[Work]) -> Work | None:
    """The work that ends with this step, if the trail has the senior accept it."""
    fuse = next((s.arguments for s in finding.trail if s.tool == FUSE), {})
    objected = sum(s.tool == FEEDBACK and s.arguments.get("to") == step.role for s in finding.trail)
    counted = isinstance(masses := fuse.get(step.role), dict) and masses.get("unknown") != 1
    if objected >= step.round or (step.round == MAX_ROUNDS and not counted):
        return None
    return next((w for w in submissions if (w.role, w.round) == (step.role, step.round)), None)
