"""What an audit returns. These models are the JSON, and the public API's types."""

from auditflow.results.audit import AuditResult, FilingSummary, RuleResult, Skip, Versions
from auditflow.results.finding import AuditorOpinion, Finding, Masses

__all__ = [
    "AuditResult",
    "AuditorOpinion",
    "FilingSummary",
    "Finding",
    "Masses",
    "RuleResult",
    "Skip",
    "Versions",
]
