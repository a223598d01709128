"""Choosing the XULE rule set for a filing."""

import json
from pathlib import Path

from auditflow.environment import Environment
from auditflow.errors import UndecidedError
from auditflow.settings import Settings
from auditflow.taxonomy import addresses


def rule_set_for(env: Environment, xule: Path, settings: Settings, scratch: Path) -> Path:
    """The team's own; or the one that the user's XULE names for the filing's taxonomy."""
    if own := settings.xule_rule_set:
        path = Path(own.replace("{year}", str(env.taxonomy.year))).expanduser().resolve()
        if not path.is_file():
            raise UndecidedError(
                f"AUDITFLOW_XULE_RULE_SET has no rule set for {env.taxonomy.name} ({path.name})"
            )
        return path
    try:
        by_namespace = dict(json.loads((xule / "rulesetMap.json").read_bytes()))
    except (OSError, TypeError, ValueError) as error:
        raise UndecidedError(f"XULE's rulesetMap.json cannot be read ({error})") from None
    for namespace, address in by_namespace.items():
        if namespace in env.filing.dts.prefixes:
            published = env.taxonomy.library.sources.obtain(addresses.as_served(str(address)))
            return published.as_file(scratch)
    raise UndecidedError(
        "XULE's rulesetMap.json has no rule set for the filing's taxonomy; update your copy of "
        "XULE, or set AUDITFLOW_XULE_RULE_SET"
    )


def constants_for(rule_set: Path) -> Path | None:
    """The SEC keeps each rule set's constants beside it, which saves working them out."""
    stem, is_named_so, _ = rule_set.name.rpartition("-ruleset.zip")
    path = rule_set.with_name(f"{stem}-constants.json")
    return path if is_named_so and path.is_file() else None
