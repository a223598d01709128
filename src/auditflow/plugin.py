"""What a package needs to add a rule of its own. docs/plugins.md shows how."""

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check, Relation, Rule, Term, UndecidedError
from auditflow.xbrl.values import Fact

__all__ = [
    "Assertion",
    "Check",
    "Environment",
    "Fact",
    "Relation",
    "Rule",
    "Term",
    "UndecidedError",
]
