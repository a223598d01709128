"""AuditFlow audits SEC XBRL filings and explains every finding.

The names exported here are the public API. Everything else may change.
"""

from auditflow.agents.models.options import Models
from auditflow.audit import audit, check
from auditflow.errors import AuditError
from auditflow.fixing import fix
from auditflow.results import AuditResult, Finding, RuleResult
from auditflow.results.fixes import FixResult

__all__ = [
    "AuditError",
    "AuditResult",
    "Finding",
    "FixResult",
    "Models",
    "RuleResult",
    "audit",
    "check",
    "fix",
]
