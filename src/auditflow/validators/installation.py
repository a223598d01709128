"""Finding the user's copies of the validators, and saying what they lack."""

import json
import re
from collections.abc import Iterable
from glob import escape
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, get_args

from auditflow.errors import UsageError
from auditflow.settings import Settings
from auditflow.xbrl.messages import ValidatorName

NAMES: tuple[ValidatorName, ...] = get_args(ValidatorName)
_PACKAGES = {"edgar": ("holidays", "pytz"), "xule": ("aniso8601",)}
_PUBLISHED = {"edgar": "github.com/Arelle/EDGAR", "xule": "github.com/xbrlus/xule"}
# The files that mark a plug-in's folder, and where that folder may lie under the one named.
_MARKS = {
    "edgar": ("validate/__init__.py", "transform/__init__.py"),
    "xule": ("__init__.py", "rulesetMap.json"),
}
_PLACES = {"edgar": (".", "EDGAR", ".."), "xule": (".", "plugin/xule", "xule")}
_VERSION = re.compile(r"""['"]version['"]\s*:\s*['"]([\w.]+)['"]""")


class Installation(NamedTuple):
    name: ValidatorName
    folder: Path | None
    version: str | None
    missing: tuple[str, ...]  # what keeps it from running, each with its remedy


def installed_validators(names: str | Iterable[str], settings: Settings) -> list[Installation]:
    return [find_validator(name, settings) for name in validator_names(names, settings)]


def validator_names(
    names: str | Iterable[str], settings: Settings | None
) -> tuple[ValidatorName, ...]:
    """From a list, or separated by commas. Raises UsageError if one cannot run under `settings`."""
    listed = ",".join([names] if isinstance(names, str) else names).lower().split(",")
    wanted = set(filter(None, map(str.strip, listed)))
    if unknown := sorted(wanted.difference(NAMES)):
        raise UsageError(f"there is no validator {unknown[0]!r}; choose {' or '.join(NAMES)}")
    chosen = tuple(name for name in NAMES if name in wanted)
    for name in chosen:
        if settings and (missing := find_validator(name, settings).missing):
            raise UsageError(f"the validator {name} cannot run: {missing[0]}")
    return chosen


def find_validator(name: ValidatorName, settings: Settings) -> Installation:
    setting, named = f"AUDITFLOW_{name.upper()}_PLUGIN", getattr(settings, f"{name}_plugin")
    places = ((named.expanduser() / place).resolve() for place in _PLACES[name]) if named else ()
    folder = next((p for p in places if all((p / mark).is_file() for mark in _MARKS[name])), None)
    missing = []
    if not folder:
        cause = f"{named} does not hold it" if named else "no copy of it is named"
        missing.append(f"{cause}; set {setting} to your clone of {_PUBLISHED[name]}")
    if lacking := [package for package in _PACKAGES[name] if not find_spec(package)]:
        missing.append(
            f"it needs {' and '.join(lacking)}; run: pip install 'auditflow-xbrl[validators]'"
        )
    if name == "xule" and (own := settings.xule_rule_set):
        pattern = Path(own).expanduser()
        if not any(pattern.parent.glob(escape(pattern.name).replace("{year}", "*"))):
            missing.append(f"there is no rule set {own}; correct AUDITFLOW_XULE_RULE_SET")
    return Installation(name, folder, folder and _version(name, folder), tuple(missing))


def _version(name: ValidatorName, folder: Path) -> str:
    """Read from its files, since importing a plug-in runs it."""
    try:
        if name == "xule":
            return str(json.loads((folder / "version.json").read_bytes())["version"])
        return str(_VERSION.findall((folder / "validate/__init__.py").read_text("utf-8"))[-1])
    except (OSError, ValueError, LookupError, TypeError):
        return "unknown"
