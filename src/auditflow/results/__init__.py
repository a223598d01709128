"""What an audit returns. These models are the JSON, and the public API's types."""

from auditflow.results.audit import AuditResult, FilingSummary, RuleResult, Skip, Versions
from auditflow.results.causes import Cause, CauseGroup
from auditflow.results.finding import AuditorOpinion, Finding, Masses

__all__ = [
    "AuditResult",
    "AuditorOpinion",
    "Cause",
    "CauseGroup",
    "FilingSummary",
    "Finding",
    "Masses",
    "RuleResult",
    "Skip",
    "Versions",
]
