"""`auditflow validators`."""

import json
from importlib.metadata import version

from auditflow.cli.options import TextOrJson
from auditflow.report.terminal import safe
from auditflow.settings import Settings
from auditflow.validators.installation import NAMES, Installation, find_validator

_CURRENT = "the DQC's for each filing's taxonomy, as rulesetMap.json names it"
_TITLES = {
    "edgar": "the SEC's plug-in, for the EDGAR Filer Manual",
    "xule": "XBRL US's processor, for the DQC's rule sets and your own",
}


def validators(format: TextOrJson = "text") -> None:
    """Say which of the official validators are found, and what is missing."""
    settings = Settings()
    found = {name: find_validator(name, settings) for name in NAMES}
    notes = {
        "edgar": ["From us-gaap 2025 on, the DQC's rules that EDGAR applies need xule too."]
        * (not found["xule"].folder),
        "xule": [f"Rule set: {settings.xule_rule_set or _CURRENT}."],
    }
    if format == "json":
        views = [_view(each, notes[name]) for name, each in found.items()]
        print(json.dumps({"arelle": version("arelle-release"), "validators": views}, indent=2))
        return
    print(f"validity: Arelle {version('arelle-release')}, built in and on by default")
    for name, each in found.items():
        print(f"{name}: {_TITLES[name]}")
        lines = [f"Found version {each.version} in {each.folder}."] if each.folder else []
        lines += [f"Not ready: {cause}" for cause in each.missing]
        lines += [] if each.missing else [*notes[name], f"Ready: pass --validator {name}"]
        print(*(f"  {safe(line)}" for line in lines), sep="\n")


def _view(each: Installation, notes: list[str]) -> dict[str, object]:
    return {
        "validator": each.name,
        "ready": not each.missing,
        "folder": each.folder and str(each.folder),
        "version": each.version,
        "missing": each.missing,
        "notes": notes,
    }
