"""From a conflict to the step that was altered, dropped or reordered."""

import json
from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, TypeAlias

from pydantic import Field

from auditflow.results.base import Result
from auditflow.results.trail import FAILURE, REPLY, REPORT, Step
from auditflow.verification.review import REVIEW, complaint
from auditflow.verification.trail import FINDING, LATEST
from auditflow.verification.workflow import Inconsistency

Change: TypeAlias = Literal["altered", "dropped", "reordered", "added"]

_EXCERPT = 100
_LEAD = 20  # characters shown before the first that differs


class Fault(Result):
    finding: str | None  # its id; None where the fault is in the report as a whole
    step: str | None  # None where no one step is at fault
    change: Change
    reason: str
    slice: list[str] = Field(default_factory=list)
    core: list[str] = Field(default_factory=list)
    path: list[str] = Field(default_factory=list)


def fault_of(
    finding: str, conflict: Inconsistency, trail: list[Step], replayed: list[Step]
) -> Fault:
    step, change, reason = _blame(conflict, trail, replayed)
    return Fault(
        finding=finding,
        step=None if step == FINDING else step,
        change=change,
        reason=reason,
        slice=conflict.slice,
        core=_core(conflict),
        path=[f"{e.cause} -> {e.effect} ({e.kind.name.lower()})" for e in conflict.path],
    )


def _core(conflict: Inconsistency) -> list[str]:
    """A claim and the effect that refutes it are shown by the part in which they differ."""
    failed = conflict.core[-1]
    if failed.kind != "effect":
        return [str(constraint) for constraint in conflict.core]
    path, said, found = _differing(failed.variables[0], conflict.values()[0], failed.value)
    return [
        f"{c.step}: {c.kind} {path} = {found if c is failed else said}"
        if c.variables == failed.variables and c.complaint is None
        else str(c)
        for c in conflict.core
    ]


def _blame(
    conflict: Inconsistency, trail: list[Step], replayed: list[Step]
) -> tuple[str, Change, str]:
    failed = conflict.core[-1]
    if LATEST in failed.variables:
        return _out_of_place(trail, replayed)
    if failed.kind == "exclusion":
        return conflict.failure, "added", complaint(conflict)
    if conflict.failure.startswith(REVIEW):
        own = [step for step in trail if conflict.failure.endswith(step.role)]
        if own[-1].tool == REPORT:
            return (
                own[-1].id,
                "altered",
                f"the senior cannot have accepted it: {complaint(conflict)}",
            )
        return _dropped(own[-1].role, len(own))
    if failed.kind != "effect":
        return conflict.failure, "altered", complaint(conflict)
    senior = next((s for s in trail if s.id == conflict.failure and s.role == "senior"), None)
    if senior and (lost := _dropped_ending(senior, trail, replayed)):
        return lost
    part = failed.variables[0].rpartition(".")[2]
    if part == "call" and (reply := _altered_reply(conflict.failure, trail, replayed)):
        return reply, "altered", f"it asks for another call than {conflict.failure} answers"
    shown = "" if conflict.failure == FINDING or part in ("call", "record") else part
    return conflict.failure, "altered", _difference(shown, conflict.values()[0], failed.value)


def _out_of_place(trail: list[Step], replayed: list[Step]) -> tuple[str, Change, str]:
    ids, due = [*(step.id for step in trail), FINDING], [*(step.id for step in replayed), FINDING]
    at = next(n for n, (id, wanted) in enumerate(zip(ids, due, strict=False)) if id != wanted)
    found, wanted = ids[at], due[at]
    if wanted == FINDING or found in ids[:at]:
        return found, "added", "the same choices lead to no such step here"
    if wanted in ids[at:]:
        # One step moved up leaves the rest in order behind it.
        moved = found if ids[at + 1] == wanted else wanted
        return moved, "reordered", f"{found} stands where {wanted} belongs"
    if found != FINDING and trail[at].clock == replayed[at].clock:
        return found, "altered", f"its id should be {wanted}"
    return (
        wanted,
        "dropped",
        f"{'the trail ends' if found == FINDING else f'{found} comes'} without it",
    )


def _altered_reply(failure: str, trail: list[Step], replayed: list[Step]) -> str | None:
    """Where a step and its model's reply disagree: the reply, if the outcome fits the step."""
    at = next(position for position, step in enumerate(trail) if step.id == failure)
    step, due = trail[at], replayed[at]
    own = [s for s in trail[:at] if s.role == step.role and s.tool in (REPLY, FAILURE)]
    differs = (step.result, step.error) != (due.result, due.error)
    is_call = due.tool not in (REPLY, FAILURE) and step.clock == due.clock
    return own[-1].id if own and own[-1].tool == REPLY and is_call and differs else None


def _dropped_ending(
    senior: Step, trail: list[Step], replayed: list[Step]
) -> tuple[str, Change, str] | None:
    """A junior's last steps leave no gap in the ids, but the senior's clock has counted them."""
    earlier = trail[: trail.index(senior)]
    due = next((step.clock for step in replayed if step.id == senior.id), None) or {}
    for role, count in (senior.clock or {}).items():
        own = [step for step in earlier if step.role == role]
        reported = own and own[-1].tool == REPORT and own[-1].round == senior.round
        if role != "senior" and count > due.get(role, count) and not (reported and own[-1].result):
            return _dropped(role, len(own))
    return None


def _dropped(role: str, kept: int) -> tuple[str, Change, str]:
    return f"{role[0]}{kept + 1}", "dropped", f"the senior saw more of the {role} auditor's work"


def _difference(path: str, claimed: object, replayed: object) -> str:
    path, said, found = _differing(path, claimed, replayed)
    return f"{path or 'it'} is {said} in the report, and {found} when replayed"


def _differing(path: str, claimed: object, replayed: object) -> tuple[str, str, str]:
    """The path of the first value inside that differs, and an excerpt of each side."""
    pairs: Sequence[tuple[object, object, object]] = ()
    if isinstance(claimed, dict) and isinstance(replayed, dict):
        pairs = [(key, claimed.get(key), replayed.get(key)) for key in replayed | claimed]
    elif isinstance(claimed, list) and isinstance(replayed, list) and len(claimed) == len(replayed):
        pairs = list(zip(range(len(replayed)), claimed, replayed, strict=True))
    for key, left, right in pairs:
        if left != right:
            return _differing(f"{path}.{key}".lstrip("."), left, right)
    said, found = (json.dumps(value, sort_keys=True) for value in (claimed, replayed))
    alike = next((n for n, pair in enumerate(zip_longest(said, found)) if pair[0] != pair[1]), 0)
    start = max(0, alike - _LEAD) if max(len(said), len(found)) > _EXCERPT else 0
    return path, _excerpt(said, start), _excerpt(found, start)


def _excerpt(text: str, start: int) -> str:
    end = start + _EXCERPT
    return "..." * (start > 0) + text[start:end] + "..." * (len(text) > end)
