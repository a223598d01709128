"""The DQC's rules. A module named `dqc_NUMBER` with a `RULE` is all that it takes to add one."""

import tomllib
from collections.abc import Iterator
from functools import cache, partial
from importlib import import_module, resources
from pkgutil import iter_modules
from typing import Any

from auditflow.rules.kit import DQC, Rule

VERSION = "DQC v27"

dqc_rule = partial(Rule, family=DQC)


def rules() -> Iterator[Rule]:
    for module in iter_modules(__path__):
        if module.name.startswith("dqc_"):
            yield import_module(f"{__name__}.{module.name}").RULE


@cache
def data(name: str) -> dict[str, Any]:
    """A file of `data/`, which has the rules' long lists."""
    return tomllib.loads((resources.files(__name__) / "data" / f"{name}.toml").read_text("utf-8"))
