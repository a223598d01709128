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
# Every rule of that set for the 2025 US-GAAP taxonomy.
_PUBLISHED = """
    0001 0004 0005 0006 0008 0009 0011 0013 0014 0015 0018 0033 0036 0041 0043 0044 0045 0046 0047
    0048 0049 0051 0052 0053 0054 0055 0057 0060 0061 0062 0065 0067 0068 0069 0070 0071 0072 0073
    0074 0076 0077 0078 0079 0081 0084 0085 0087 0088 0089 0090 0091 0094 0095 0098 0099 0107 0108
    0109 0110 0112 0113 0114 0116 0117 0118 0119 0120 0121 0122 0123 0124 0125 0126 0127 0128 0131
    0132 0133 0134 0135 0136 0137 0139 0140 0141 0142 0143 0144 0145 0146 0147 0148 0149 0150 0152
    0153 0154 0155 0156 0157 0158 0159 0160 0161 0162 0163 0164 0165 0166 0167 0168 0169 0170 0171
    0174 0175 0177 0178 0179 0180 0181 0182 0183 0184 0185 0187 0188 0189 0190 0191 0192 0193 0194
    0195 0196 0197 0198 0199 0200 0201 0202 0204 0206 0207 0210 0211
"""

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


def unchecked() -> list[str]:
    """The numbers of the DQC's rules that neither we nor a plug-in check."""
    return [number for number in _PUBLISHED.split() if number not in entries()]


def all_rules() -> dict[str, Rule]:
    return {number: entry.rule for number, entry in entries().items()}


def find_rule(name: str) -> Rule:
    """By `0126`, `126` or `DQC.US.0126.9590`; a plug-in's by `ACME1` or `ACME1.2`."""
    known, text = entries(), name.strip().upper()
    found = re.fullmatch(r"(?:DQC[._](?:US[._])?)?(\d{1,4})(?:\.\d+)?", text)
    if (number := found[1].zfill(4) if found else text.partition(".")[0]) not in known:
        fault = "AuditFlow does not check the DQC's" if number in unchecked() else "there is no"
        raise UsageError(f"{fault} rule {name!r}; choose among {', '.join(known)}")
    return known[number].rule


def select_rules(names: str | Iterable[str]) -> list[Rule]:
    """From `all`, `core` or numbers, in a list or separated by commas."""
    groups = {"all": all_rules(), "core": CORE}
    listed = names.split(",") if isinstance(names, str) else map(str, names)
    wanted = {
        find_rule(number).number
        for name in filter(None, map(str.strip, listed))
        for number in groups.get(name.lower(), [name])
    }
    if not wanted:
        raise UsageError("no rule was named; use `all`, `core` or numbers such as 0015,0126")
    return [rule for number, rule in all_rules().items() if number in wanted]
