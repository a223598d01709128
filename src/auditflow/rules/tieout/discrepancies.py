"""Gathering the ties that fail because of one figure, and the evidence on them."""

from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.model import Check
from auditflow.rules.sweep import by_case
from auditflow.rules.tieout.ties import tested


class Discrepancy(NamedTuple):
    checks: tuple[Check, ...]  # the best supported first


def discrepancies(env: Environment) -> list[Discrepancy]:
    def find() -> list[Discrepancy]:
        checks = (check for run in tested(env).values() for check in run.checks)
        failed = by_case(check for check in checks if check.outcome == "violation")
        return [Discrepancy((check,)) for check in failed.values()]

    return env.remember("discrepancies", find)
