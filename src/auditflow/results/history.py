"""What a filing was compared with."""

from auditflow.environment import Environment
from auditflow.results.base import Result


class EarlierSource(Result):
    source: str
    sha256: str


def compared_with(env: Environment) -> list[EarlierSource]:
    return []
