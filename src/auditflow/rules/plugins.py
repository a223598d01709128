"""Rules that other packages add through the entry point group `auditflow.rules`."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points
from typing import ParamSpec

from auditflow.errors import AuditError, TaxonomyError
from auditflow.rules.model import Check, Rule, UndecidedError

GROUP = "auditflow.rules"
_NUMBER = re.compile(r"\d{4}|(?!ALL$|CORE$|DQC)[A-Z][A-Z0-9_-]{0,19}")
_OUTCOMES = ("violation", "consistent", "undecided", "skipped")

P = ParamSpec("P")


class PluginError(AuditError):
    """An installed plug-in is broken. Going on without it would leave its rule unchecked."""

    def __init__(self, source: str, fault: str) -> None:
        super().__init__(source, fault)

    def __str__(self) -> str:
        return "the plug-in {} cannot be used: {}; mend or uninstall it".format(*self.args)


def installed_rules() -> Iterator[tuple[Rule, str]]:
    """Each rule, with the name and version of its package."""
    for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
        source = f"{point.dist.name} {point.dist.version}" if point.dist else point.value
        rule = _load(point, source)
        examine = _guarded(rule.examine, rule.number, source) if rule.examine else None
        sweep = _guarded(rule.sweep, rule.number, source)
        yield replace(rule, sweep=sweep, examine=examine), source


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
    return rule


def _guarded(
    run: Callable[P, Iterable[Check]], number: str, source: str
) -> Callable[P, Iterator[Check]]:
    def checks(*arguments: P.args, **options: P.kwargs) -> Iterator[Check]:
        try:
            for check in run(*arguments, **options):
                if fault := _fault(check, number):
                    raise PluginError(source, f"rule {number} yielded {fault}")
                yield check
        except (PluginError, UndecidedError, TaxonomyError):
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(source, f"rule {number} raised {error!r}") from error

    return checks


def _fault(check: object, number: str) -> str | None:
    if not isinstance(check, Check):
        return f"a {type(check).__name__}, not a Check"
    if check.case.rule != number:
        return f"a check of rule {check.case.rule}"
    if check.outcome not in _OUTCOMES:
        return f"the outcome {check.outcome!r}, which is none of {', '.join(_OUTCOMES)}"
    if check.outcome != "consistent" and not check.message:
        return f"the outcome {check.outcome!r} with no message"
    return None
