"""What to use in place of a superseded concept that FASB relates to no new one."""

import re
from collections.abc import Mapping

from auditflow.environment import Environment
from auditflow.rules.dqc.replacements import replacement_phrase
from auditflow.rules.wording import named
from auditflow.xbrl.values import concepts, local_name


def what_to_use(env: Environment, concept: str, tables: Mapping[str, Mapping[str, str]]) -> str:
    """A sentence. `tables` has `successors` and `headings`, each by a pattern for local names."""
    if phrase := replacement_phrase(env, concept):
        return f"Use {phrase}."
    if successors := _matching(env, concept, tables["successors"]):
        return f"Use {successors}, if that fits the disclosure."
    heading = _matching(env, concept, tables["headings"])
    return f"It has no one successor: use a concept under {heading}, or else an extension."


def _matching(env: Environment, concept: str, table: Mapping[str, str]) -> str:
    """Leaves out what the filing's year of the taxonomy lacks."""
    rows = (names for key, names in table.items() if re.fullmatch(key, local_name(concept)))
    choices = (filter(env.concept, concepts(names)) for names in rows)
    phrases = (" or ".join(named(env, name) for name in choice) for choice in choices)
    return next(filter(None, phrases), "")
