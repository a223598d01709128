"""Running every check of a rule, and saying how the rule ended."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from auditflow.environment import Environment
from auditflow.errors import TaxonomyError
from auditflow.rules.model import Case, Check, Rule, UndecidedError

Status: TypeAlias = Literal["passed", "failed", "not_applicable", "undecided"]


@dataclass(frozen=True)
class Sweep:
    rule: Rule
    checks: dict[Case, Check]
    status: Status
    checked: int
    reason: str | None  # a failed rule has one too, when it could not check everything
    lacks_taxonomy: bool = False


def sweep(env: Environment, rule: Rule) -> Sweep:
    return env.remember(("sweep", rule.number), lambda: _run(env, rule))


def by_case(checks: Iterable[Check]) -> dict[Case, Check]:
    """Drops repeats. Conflicting duplicates, whose cases would be equal, are numbered."""
    found: dict[Case, Check] = {}
    for check in checks:
        case, count = check.case, 1
        while case in found and found[case][1:] != check[1:]:
            count += 1
            case = case._replace(detail=f"{check.case.detail or ''} ({count})".strip())
        found[case] = check if count == 1 else check._replace(case=case)
    return found


def _run(env: Environment, rule: Rule) -> Sweep:
    made: list[Check] = []
    try:
        made.extend(rule.sweep(env))  # keeps what was yielded before an obstacle
    except (UndecidedError, TaxonomyError) as error:
        swept = summarise(env, rule, made, str(error))
        return replace(swept, lacks_taxonomy=isinstance(error, TaxonomyError))
    return summarise(env, rule, made)


def summarise(
    env: Environment, rule: Rule, made: Iterable[Check], obstacle: str | None = None
) -> Sweep:
    checks = by_case(made)
    counts = Counter(check.outcome for check in checks.values())
    undecided = (check.message for check in checks.values() if check.outcome == "undecided")
    reason = obstacle or next(undecided, None) or _unread(env)
    checked = counts["violation"] + counts["consistent"]
    if counts["violation"]:
        return Sweep(rule, checks, "failed", checked, reason)
    if reason:
        return Sweep(rule, checks, "undecided", checked, reason)
    if checked:
        return Sweep(rule, checks, "passed", checked, None)
    return Sweep(rule, checks, "not_applicable", 0, rule.idle)


def _unread(env: Environment) -> str | None:
    if not (unread := env.filing.unread):
        return None
    return f"{len(unread)} of the filing's facts and relationships could not be read; see warnings"
