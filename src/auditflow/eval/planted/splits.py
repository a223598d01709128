"""The filers that are held out: from the tie-out's fit, and as a planted set's test split."""

import hashlib

from auditflow.environment import Environment


def filer_of(env: Environment) -> str:
    return env.filing.facts[0].entity.lstrip("0")


def is_held_out(filer: str) -> bool:
    return hashlib.sha256(filer.encode()).digest()[0] % 2 == 1
