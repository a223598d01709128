"""The rules that AuditFlow checks: its own, and those of installed plug-ins."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from auditflow.errors import UsageError
from auditflow.rules import arithmetic, dqc_0015, dqc_0117, dqc_0126, structure
from auditflow.rules.model import Rule
from auditflow.rules.plugins import PluginError, installed_rules

VERSION = "DQC v27"  # of the built-in rules alone: results carry version()
CORE = ("0015", "0117", "0126")

_FAMILIES = {
    "core": (dqc_0015.RULE, dqc_0117.RULE, dqc_0126.RULE),
    "arithmetic": arithmetic.RULES,
    "structure": structure.RULES,
}


class Entry(NamedTuple):
    rule: Rule
    family: str
    source: str  # the rule set, or a plug-in's package, with its version


@cache
def entries() -> dict[str, Entry]:
    """By number, in order. Raises PluginError when an installed plug-in cannot be used."""
    found = {
        rule.number: Entry(rule, family, VERSION)
        for family, rules in _FAMILIES.items()
        for rule in rules
    }
    for rule, source in installed_rules():
        if taken := found.get(rule.number):
            raise PluginError(source, f"its rule {rule.number} is also a rule of {taken.source}")
        found[rule.number] = Entry(rule, "plug-in", source)
    return dict(sorted(found.items()))


def version() -> str:
    """Changes with the plug-ins, so that a stored result is not taken for one of other rules."""
    plugins = {entry.source for entry in entries().values()} - {VERSION}
    return " + ".join([VERSION, *sorted(plugins)])


def all_rules() -> dict[str, Rule]:
    return {number: entry.rule for number, entry in entries().items()}


def find_rule(name: str) -> Rule:
    """By `0126`, `126` or `DQC.US.0126.9590`; a plug-in's by `ACME1` or `ACME1.2`."""
    known, text = entries(), name.strip().upper()
    found = re.fullmatch(r"(?:DQC[._](?:US[._])?)?(\d{1,4})(?:\.\d+)?", text)
    if (number := found[1].zfill(4) if found else text.partition(".")[0]) not in known:
        raise UsageError(f"there is no rule {name!r}; choose among {', '.join(known)}")
    return known[number].rule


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
