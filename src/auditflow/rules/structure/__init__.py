"""Rules on modelling and structure."""

from auditflow.rules.model import Rule

RULES: tuple[Rule, ...] = ()
