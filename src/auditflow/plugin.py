"""What a package needs to add a rule of its own. docs/writing-rules.md shows how."""

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, Term
from auditflow.errors import UndecidedError
from auditflow.rules.kit import Condition, Rule, all_but, at_most, compare, only, require, skip
from auditflow.rules.model import Assertion, Check
from auditflow.xbrl.values import Fact

__all__ = [
    "Assertion",
    "Check",
    "Condition",
    "Environment",
    "Fact",
    "Relation",
    "Rule",
    "Term",
    "UndecidedError",
    "all_but",
    "at_most",
    "compare",
    "only",
    "require",
    "skip",
]
