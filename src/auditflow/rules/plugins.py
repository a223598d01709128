"""Rules that other packages add through the entry point group `auditflow.rules`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points
from typing import get_args

from auditflow.rules.kit import Forms, Rule
from auditflow.rules.kit.rule import DQC, PLUG_IN, Kind, Severity
from auditflow.rules.kit.runner import PluginError

GROUP = "auditflow.rules"
_NUMBER = re.compile(r"\d{4}|(?!ALL$|CORE$|DQC)[A-Z][A-Z0-9_-]{0,19}")


def installed_rules() -> Iterator[Rule]:
    for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
        package = f"{point.dist.name} {point.dist.version}" if point.dist else point.value
        rule = _load(point, package)
        yield replace(rule, package=package, family=DQC if rule.number.isdigit() else PLUG_IN)


def _load(point: EntryPoint, source: str) -> Rule:
    try:
        rule = point.load()
    except (Exception, SystemExit) as error:
        raise PluginError(source, f"loading {point.value} raised {error!r}") from error
    if not isinstance(rule, Rule):
        raise PluginError(source, f"{point.value} is not an auditflow.plugin.Rule")
    if not all(isinstance(text, str) for text in (rule.title, rule.description, rule.idle)):
        raise PluginError(source, f"the title, description and idle of {point.value} must be text")
    if not (isinstance(rule.number, str) and _NUMBER.fullmatch(rule.number)):
        fault = f"its rule's number {rule.number!r} is not a name in capitals, such as ACME1"
        raise PluginError(source, fault)
    if not (rule.sweep or rule.assertions):
        raise PluginError(source, f"{point.value} has neither an assertion nor a sweep")
    if rule.kind not in (None, *get_args(Kind)):
        raise PluginError(source, f"its kind {rule.kind!r} is none of {', '.join(get_args(Kind))}")
    if not {rule.severity, *rule.severities.values()} <= {None, *get_args(Severity)}:
        raise PluginError(source, "a severity must be error or warning")
    if not all(isinstance(assertion.forms, Forms | None) for assertion in rule.assertions):
        raise PluginError(source, 'its `forms` must be such as only("10-K") or all_but("8-K")')
    return rule
