"""The DQC's rules. A module named `dqc_NUMBER` with a `RULE` is all that it takes to add one."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, partial
from importlib import import_module, resources
from pkgutil import iter_modules
from typing import Any

from auditflow.environment import Environment
from auditflow.rules.kit import DQC, Rule

VERSION = "DQC v31"

_LAST_OF_V27 = "0211"


def dqc_rule(number: str, title: str, **options: Any) -> Rule:
    return Rule(number, title, family=DQC, exemption=partial(_exempt_form, number), **options)


def rules() -> Iterator[Rule]:
    for module in iter_modules(__path__):
        if module.name.startswith("dqc_"):
            yield import_module(f"{__name__}.{module.name}").RULE


@cache
def data(name: str) -> dict[str, Any]:
    """A file of `data/`, which has the rules' long lists."""
    return tomllib.loads((resources.files(__name__) / "data" / f"{name}.toml").read_text("utf-8"))


def form_group(form: str) -> str | None:
    """Such as `annual` or `offering`: see data/forms.toml."""
    groups: dict[str, str] = data("forms")["groups"]
    return next((group for group, forms in groups.items() if re.fullmatch(forms, form)), None)


def _exempt_form(number: str, env: Environment) -> str | None:
    """Up to the 2025 taxonomy, the rules of v27 keep its forms. No unknown form is exempt."""
    if number <= _LAST_OF_V27 and (env.taxonomy.year or 0) <= 2025:
        return None
    exempt = number in _exempt_in(form_group(env.form))
    return f"the DQC does not apply the rule to form {env.form}" if exempt else None


@cache
def _exempt_in(group: str | None) -> frozenset[str]:
    rows = data("forms")["rules"].items()
    others = (rules for groups, rules in rows if group and group not in groups.split())
    return frozenset(" ".join(others).split())
