"""What rules are written with. docs/writing-rules.md shows how."""

from auditflow.rules.kit.conditions import (
    Condition,
    Conditions,
    at_most,
    compare,
    fail,
    not_negative,
    require,
    skip,
)
from auditflow.rules.kit.forms import Forms, all_but, only
from auditflow.rules.kit.rule import DQC, Family, Rule

__all__ = [
    "DQC",
    "Condition",
    "Conditions",
    "Family",
    "Forms",
    "Rule",
    "all_but",
    "at_most",
    "compare",
    "fail",
    "not_negative",
    "only",
    "require",
    "skip",
]
