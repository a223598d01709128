"""AuditFlow audits SEC XBRL filings and explains every finding.

The names exported here are the public API. Everything else may change.
"""

from auditflow.agents.models.options import Models
from auditflow.audit import audit, check
from auditflow.errors import AuditError
from auditflow.results import AuditResult, Finding, RuleResult

__all__ = ["AuditError", "AuditResult", "Finding", "Models", "RuleResult", "audit", "check"]
