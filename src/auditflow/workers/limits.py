"""The time and memory that one filing may use."""

from typing import NamedTuple

DEFAULT_SECONDS = 600
DEFAULT_MEGABYTES = 4096


class Limits(NamedTuple):
    seconds: float = DEFAULT_SECONDS
    megabytes: int = DEFAULT_MEGABYTES  # resident, for the whole worker
