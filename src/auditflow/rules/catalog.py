"""The rules that AuditFlow checks."""

import re
from collections.abc import Iterable

from auditflow.errors import UsageError
from auditflow.rules import arithmetic, dqc_0015, dqc_0117, dqc_0126, structure
from auditflow.rules.model import Rule

VERSION = "DQC v27"
CORE = ("0015", "0117", "0126")

_BUILT_IN = (dqc_0015.RULE, dqc_0117.RULE, dqc_0126.RULE, *arithmetic.RULES, *structure.RULES)


def all_rules() -> dict[str, Rule]:
    return {rule.number: rule for rule in sorted(_BUILT_IN, key=lambda rule: rule.number)}


def find_rule(name: str) -> Rule:
    """By `0126`, `126` or `DQC.US.0126.9590`."""
    rules = all_rules()
    found = re.fullmatch(r"(?:DQC[._](?:US[._])?)?(\d{1,4})(?:\.\d+)?", name.strip(), re.I)
    if (number := found[1].zfill(4) if found else name.strip()) not in rules:
        raise UsageError(f"there is no rule {name!r}; choose among {', '.join(rules)}")
    return rules[number]


def select_rules(names: str | Iterable[str]) -> list[Rule]:
    """From `all`, `core` or numbers, in a list or separated by commas."""
    groups = {"all": all_rules(), "core": CORE}
    listed = names.split(",") if isinstance(names, str) else names
    wanted = {
        find_rule(number).number
        for name in filter(None, map(str.strip, listed))
        for number in groups.get(name.lower(), [name])
    }
    if not wanted:
        raise UsageError("no rule was named; use `all`, `core` or numbers such as 0015,0126")
    return [rule for number, rule in all_rules().items() if number in wanted]
