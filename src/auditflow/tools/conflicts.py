"""The conflict core of a failed check."""

from decimal import localcontext

from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results.base import Shape
from auditflow.results.case import CaseName
from auditflow.results.evidence import MAX_EVIDENCE, FactView
from auditflow.rules.catalog import find_rule
from auditflow.tools.base import PAGE_SIZE, Tool
from auditflow.tools.cases import find_check
from auditflow.xbrl.amounts import EXACT


class ConflictCore(Shape):
    case: CaseName
    core: list[str]  # empty where the numbers can be right, if only through rounding
    suspects: list[FactView]
    suspect_count: int
    slice_facts: int


def conflict_core(env: Environment, arguments: CaseName) -> ConflictCore:
    """Give the fewest constraints and values of a case that cannot all hold, and the facts that
    could be wrong alone, since no sum that foots clears them."""
    from auditflow.causes.checks import CheckIndex
    from auditflow.causes.conflicts import ConstraintGraph, FailureSlice
    from auditflow.solver.constraints import SolverTimeoutError

    check = find_check(env, arguments)
    if check.relation is None:
        raise UsageError("this case has no arithmetic, and so no conflict core; use check_rule")
    with localcontext(EXACT):
        checks = CheckIndex(env, [find_rule(check.case.rule)], asked=check)
        conflict = FailureSlice(ConstraintGraph(checks), [check.case])
        try:
            core = conflict.core()
            suspects = conflict.suspects() if core else []
        except SolverTimeoutError as error:
            raise UsageError(f"timed out: {error}; use recompute instead") from None
    return ConflictCore(
        case=CaseName.of(check.case),
        core=core[:MAX_EVIDENCE],
        suspects=[FactView.of(env, fact, check.case.statement) for fact in suspects[:PAGE_SIZE]],
        suspect_count=len(suspects),
        slice_facts=len(conflict.facts),
    )


TOOLS = [Tool.of("arithmetic", conflict_core)]
