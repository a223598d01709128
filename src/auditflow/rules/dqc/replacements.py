"""FASB's successors of a concept, in a message."""

from auditflow.environment import Environment
from auditflow.environment.successors import labelled_replacements, nature
from auditflow.rules.wording import named


def replacement_phrase(env: Environment, concept: str) -> str:
    """Follows "use": `"A" (a) or "B" (b), with "M" (m) on "X" (x)`. Empty if there is none."""
    groups: list[list[str]] = [[], [], [], []]
    for name, label in labelled_replacements(env, concept):
        groups[nature(name)].append(f'"{label}" ({name})' if label else named(env, name))
    lines, members, axes, enumerations = (" or ".join(group) for group in groups)
    column = " on ".join(filter(None, (members, axes)))
    phrase = " with ".join(filter(None, (lines, column)))
    return ", or else ".join(filter(None, (phrase, enumerations)))
