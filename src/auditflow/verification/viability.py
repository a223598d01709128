"""Whether a junior can still reach an acceptable report in the steps that it has left."""

from collections.abc import Sequence

from auditflow.results.trail import REPORT, Certificate


def certify(missing: Sequence[str], steps_left: int, step: str | None) -> Certificate | None:
    """The certificate for taking a step, or None if no report could follow it.

    `missing` are the required tools still to run. `step` is REPORT, a tool that answered the
    case, or None for any other. Tools run in any order and none undoes another, so the plan
    is a shortest one and the test is exact.
    """
    if step == REPORT and missing:
        return None
    plan = [name for name in (*missing, REPORT) if name != step]
    return Certificate(steps_left=steps_left - 1, plan=plan) if len(plan) < steps_left else None
