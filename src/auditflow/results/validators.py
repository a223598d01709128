"""What the official validators said, and whether EDGAR would take the filing."""

from typing import Literal

from auditflow.results.base import Result
from auditflow.xbrl.messages import ValidatorName


class ValidatorOpinion(Result):
    """An official validator's word on one finding."""

    validator: ValidatorName
    # Both report it; only the validator does; or it ran the check and does not.
    agreement: Literal["confirmed", "validator_only", "not_reported"]
    level: Literal["error", "warning"] | None = None  # its own: EDGAR refuses only for an error
    message: str | None = None  # its own
    disagreement: str | None = None


class ValidatorResult(Result):
    validator: ValidatorName
    version: str
    rule_set: str | None
    errors: int
    warnings: int
    failures: list[str]  # the checks that it could not make


class Acceptance(Result):
    """No review changes it: a waiver does not bind EDGAR."""

    verdict: Literal["accepted", "refused", "not_checked"]
    valid: bool | None  # as XBRL; None unless that was checked in full, or found not to be so
    message: str
    findings: list[str]  # the ids of those for which it would be refused
