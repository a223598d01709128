"""Small filings on FASB's 2025 taxonomy, each drafted once wrong and once right.

Every module here registers its cases, and tests/rules/test_cases.py audits them all.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from support.draft import prefixed

_CASES = []


class Case(NamedTuple):
    name: str
    rule: str
    findings: list  # of the wrong draft: (code, concept)
    build: Callable  # build(draft, wrong)
    inline: bool
    status: str  # of the rule on the right draft


def case(rule, *faults, inline=False, status="passed"):
    """Registers `build(draft, wrong)`. `faults` are (assertion, concept or None) pairs."""

    def register(build):
        findings = [(f"DQC.US.{rule}.{n}", name and prefixed(name)) for n, name in faults]
        name = f"{rule}.{faults[0][0]}-{getattr(build, 'func', build).__name__}"
        _CASES.append(Case(name, rule, findings, build, inline, status))
        return build

    return register


def all_cases():
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return sorted(_CASES, key=lambda each: each.name)
