"""The filing graph, joined to its taxonomy graph, and the queries on both."""

from auditflow.environment.environment import Environment
from auditflow.environment.opening import open_filing

__all__ = ["Environment", "open_filing"]
