"""The time and memory that one filing may use."""

from typing import NamedTuple, Self

from auditflow.settings import Settings

DEFAULT_SECONDS = 600
DEFAULT_MEGABYTES = 4096


class Limits(NamedTuple):
    seconds: float = DEFAULT_SECONDS
    megabytes: int = DEFAULT_MEGABYTES  # resident, for the whole worker

    def with_validators(self, count: int) -> Self:
        """Their time is added: they have limits of their own, past which they are undecided."""
        return self._replace(seconds=self.seconds + count * Settings().validator_timeout)
