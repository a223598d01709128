"""A trail as a workflow: each step with its schema, and the constraints across steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from operator import le, ne

from auditflow.agents import review
from auditflow.agents.desk import Desk
from auditflow.agents.protocol.exchange import MAX_ROUNDS
from auditflow.results import Finding
from auditflow.results.trail import FEEDBACK, FUSE, REPLY, REPORT, Step, bindings
from auditflow.tools import schemas
from auditflow.tools.registry import TOOLS
from auditflow.verification.schemas import Action, Condition, Schema, Values

FINDING = "finding"  # the last action: it states what the trail came to
LATEST = "trail.latest"

_COUPLED = ("concept", "period", "unit", "dimensions")
_OUTCOME = ("{step}.call", "{step}.error", "{step}.result", "{step}.record")
_CERTIFIED = Condition(
    "invariant",
    ("{step}.planned", "{step}.steps_left"),
    "its certificate plans {0} steps with {1} left",
    le,
    numeric=True,
)
_IN_TIME = Condition(
    "domain", ("{step}.round", "rounds"), "it is in round {0} of {1}", le, numeric=True
)


def given(finding: Finding, true: Finding) -> Values:
    """`true` is what the same choices lead to. Its order is the protocol's."""
    ids = [*(step.id for step in true.trail), FINDING]
    order = {f"before.{id}": before for before, id in zip(["start", *ids], ids, strict=False)}
    fixed = {LATEST: "start", "rounds": Decimal(MAX_ROUNDS), "true": True}
    return schemas.case_values(finding.case) | order | fixed


def workflow(finding: Finding, submissions: Sequence[Desk]) -> Iterator[Action]:
    last = {step.role: position for position, step in enumerate(finding.trail)}
    for position, step in enumerate(finding.trail):
        schema = _schema(step, finding.trail[:position])
        yield Action(step.id, schema, written(step) | {LATEST: step.id})
        if position == last[step.role] and (desk := _accepted(finding, step, submissions)):
            yield review.review_action(desk)
    reads = tuple(f"{step.id}.result" for step in finding.trail[-1:])
    yield Action(FINDING, Schema(reads, (_follows(),), ("{step}.result",)), stated(finding))


def written(step: Step) -> dict[str, object]:
    record = step.model_dump(mode="json", exclude={"id", "tool", "arguments", "result", "error"})
    values = review.written(step) | {
        "{step}.call": {"tool": step.tool, "arguments": step.arguments},
        "{step}.error": step.error,
        "{step}.record": record,
        "{step}.round": Decimal(step.round),
    }
    if step.certificate:
        values["{step}.planned"] = Decimal(len(step.certificate.plan))
        values["{step}.steps_left"] = Decimal(step.certificate.steps_left)
    return values


def stated(finding: Finding) -> Values:
    """A person's review comes later, and the id is compared beforehand."""
    return {"{step}.result": finding.model_dump(mode="json", exclude={"id", "trail", "review"})}


def _schema(step: Step, earlier: Sequence[Step]) -> Schema:
    is_tool = step.tool in TOOLS and step.result is not None
    schema = schemas.action_schema(step.tool) if is_tool else Schema()
    preconditions = [_follows(), *schema.preconditions]
    invariants = [_IN_TIME, *([_CERTIFIED] if step.certificate else []), *schema.invariants]
    if step.role != "senior":
        reported = review.reported_in(step.role, step.round), "true"
        text = "it comes after the report that ended its round"
        preconditions.append(Condition("exclusion", reported, text, ne))
    if step.tool in TOOLS and not step.aside:
        text = "it is about {0}; the case is {1}"
        aspects = [name for name in bindings(step.arguments, step.result) if name in _COUPLED]
        invariants += [schemas.coupling(step.id, aspect, text) for aspect in aspects]
    return replace(
        schema,
        reads=(*schema.reads, *(f"{source.id}.result" for source in _sources(step, earlier))),
        preconditions=tuple(preconditions),
        effects=tuple(dict.fromkeys((*_OUTCOME, *schema.effects))),
        invariants=tuple(invariants),
    )


def _follows() -> Condition:
    return Condition("precondition", (LATEST, "before.{step}"), "it follows {0}, not {1}")


def _sources(step: Step, earlier: Sequence[Step]) -> list[Step]:
    """The steps whose values this one uses."""
    if step.role == "senior":
        return [other for other in earlier if other.tool == REPORT]
    cites = step.arguments.get("cites") if step.tool == REPORT else None
    cited = [other for other in earlier if isinstance(cites, list) and other.id in cites]
    return cited + [s for s in earlier if s.role == step.role and s.tool == REPLY][-1:]


def _accepted(finding: Finding, step: Step, submissions: Sequence[Desk]) -> Desk | None:
    """The work that ends with this step, if the trail has the senior accept it."""
    fuse = next((s.arguments for s in finding.trail if s.tool == FUSE), {})
    objected = sum(s.tool == FEEDBACK and s.arguments.get("to") == step.role for s in finding.trail)
    counted = isinstance(masses := fuse.get(step.role), dict) and masses.get("unknown") != 1
    if objected >= step.round or (step.round == MAX_ROUNDS and not counted):
        return None
    return next((d for d in submissions if (d.role, d.round) == (step.role, step.round)), None)
