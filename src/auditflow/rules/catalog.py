"""The rules that AuditFlow checks: its own, and those of installed plug-ins."""

import re
from collections.abc import Iterable
from functools import cache
from importlib import metadata

from auditflow.errors import UsageError
from auditflow.rules import dqc, tieout, validity
from auditflow.rules.kit import DQC, Rule
from auditflow.rules.kit.runner import PluginError
from auditflow.rules.plugins import installed_rules
from auditflow.rules.validity import official

CORE = ("0015", "0117", "0126")
# They stand for the official validators, and come with `--validator`, not `--rules`.
OFFICIAL = {rule.number: rule for rule in official.RULES.values()}


@cache
def all_rules() -> dict[str, Rule]:
    """By number, in order. Raises PluginError when an installed plug-in cannot be used."""
    found = {rule.number: rule for rule in (*dqc.rules(), *tieout.rules(), *validity.rules())}
    for rule in installed_rules():
        # A plug-in may have had one of the DQC's rules before we did, and must go on working.
        taken = found.get(rule.number)
        if taken and (taken.package or taken.family != DQC or taken.number in CORE):
            fault = f"its rule {rule.number} is also a rule of {source(taken)}"
            raise PluginError(source(rule), fault)
        found[rule.number] = rule
    return dict(sorted(found.items()))


def source(rule: Rule) -> str:
    """The rule set or the plug-in's package, with its version."""
    if rule.family.is_validator:
        return f"Arelle {metadata.version('arelle-release')}"
    return rule.package or ("AuditFlow" if rule.family.is_evidence else dqc.VERSION)


def version() -> str:
    """Changes with the plug-ins, so that a stored result is not taken for one of other rules."""
    plugins = {rule.package for rule in all_rules().values() if rule.package}
    return " + ".join([dqc.VERSION, *sorted(plugins)])


def find_rule(name: str) -> Rule:
    """By `0126`, `126` or `DQC.US.0126.9590`; a plug-in's by `ACME1` or `ACME1.2`."""
    known, text = all_rules(), name.strip().upper()
    if text in OFFICIAL:
        return OFFICIAL[text]
    found = re.fullmatch(r"(?:DQC[._](?:US[._])?)?(\d{1,4})(?:\.\d+)?", text)
    if (number := found[1].zfill(4) if found else text.partition(".")[0]) not in known:
        raise UsageError(
            f"there is no rule {name!r}; choose among those that `auditflow rules` lists, such as "
            "0126 and TIE-FOOTING"
        )
    return known[number]


def is_tie(number: str) -> bool:
    return number in all_rules() and all_rules()[number].family.is_evidence


def is_validator(number: str) -> bool:
    """Whether Arelle or an official validator makes the rule's checks."""
    return number in OFFICIAL or (number in all_rules() and all_rules()[number].family.is_validator)


def select_rules(names: str | Iterable[str]) -> list[Rule]:
    """From `all`, `core`, families such as `dqc`, or numbers, in a list or separated by commas."""
    groups = {"all": list(all_rules()), "core": list(CORE)}
    for rule in all_rules().values():
        groups.setdefault(rule.family.name, []).append(rule.number)
    listed = names.split(",") if isinstance(names, str) else map(str, names)
    try:
        wanted = {
            find_rule(number).number
            for name in filter(None, map(str.strip, listed))
            for number in groups.get(name.lower(), [name])
        }
    except UsageError as error:
        raise UsageError(f"{error}, or {', '.join(groups)}") from None
    if not wanted.isdisjoint(OFFICIAL):
        raise UsageError("the official validators are not rules; choose them with --validator")
    if not wanted:
        raise UsageError("no rule was named; use `all`, `core` or numbers such as 0015,0126")
    return [rule for number, rule in all_rules().items() if number in wanted]
