"""Running every check of a rule, and saying how the rule ended."""

import os
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.gaps import Part, gaps
from auditflow.errors import AuditError, TaxonomyError, describe
from auditflow.rules.model import Case, Check, Rule, UndecidedError

Status: TypeAlias = Literal["passed", "failed", "not_applicable", "undecided"]


@dataclass(frozen=True)
class Sweep:
    rule: Rule
    checks: dict[Case, Check]
    status: Status
    checked: int
    reason: str | None  # a failed rule has one too, when it could not check everything
    missing_files: tuple[str, ...] = ()  # published ones, with which it could check more
    gaps: tuple[str, ...] = ()  # all that the filing lacks for it; `reason` names only one


def sweep(env: Environment, rule: Rule) -> Sweep:
    return env.remember(("sweep", rule.number), lambda: _run(env, rule))


def by_case(checks: Iterable[Check]) -> dict[Case, Check]:
    """Drops repeats. Conflicting duplicates, whose cases would be equal, are numbered."""
    found: dict[Case, Check] = {}
    numbers: dict[Case, dict[tuple[object, ...], int]] = {}
    for check in checks:
        case = check.case
        if (first := found.setdefault(case, check)) is check:
            continue
        seen = numbers.setdefault(case, {first[1:]: 1})
        if (number := seen.setdefault(check[1:], len(seen) + 1)) > 1:
            case = case._replace(detail=f"{case.detail or ''} ({number})".strip())
            found[case] = check._replace(case=case)
    return found


def _run(env: Environment, rule: Rule) -> Sweep:
    made: list[Check] = []
    obstacle = url = None
    try:
        made.extend(rule.sweep(env))  # keeps what was yielded before an obstacle
    except UndecidedError as error:
        obstacle = str(error)
    except TaxonomyError as error:
        obstacle, url = str(error), error.url
    except (AuditError, MemoryError, OSError):
        raise
    except Exception as error:  # a fault of ours in one rule must not cost the others' findings
        if os.environ.get("AUDITFLOW_DEBUG"):
            traceback.print_exc()
        obstacle = describe(error)
    lacking = tuple(_gaps(env, rule))
    swept = summarise(env, rule, made, obstacle or _unread(env) or next(iter(lacking), None))
    return replace(swept, missing_files=(url,) if url else (), gaps=lacking)


def _gaps(env: Environment, rule: Rule) -> Iterator[str]:
    """What the filing lacks of all that the rule relies on."""
    parts: tuple[Part, ...] = rule.relies_on
    if rule.number.isdigit():  # the DQC's
        parts = ("us-gaap", *parts)
    return (gap for part in parts for gap in gaps(env, part))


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
