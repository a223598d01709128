"""Rules on sums, bounds and signs."""

from auditflow.rules.model import Rule

RULES: tuple[Rule, ...] = ()
