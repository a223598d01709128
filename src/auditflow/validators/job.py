"""What a validator's process is given, and what it gives back."""

from pathlib import Path
from typing import NamedTuple

from auditflow.settings import Settings
from auditflow.xbrl.messages import Message


class Job(NamedTuple):
    arguments: list[str]  # of Arelle's command
    plugins: dict[str, Path]  # the user's folder for each name among the arguments
    filing: Path  # a folder that holds a copy of it
    names: list[str]  # of the files there
    addresses: dict[str, str]  # the file for each URL by which a report package names its own
    rule_set: Path | None
    settings: Settings
    offline: bool


class Log(NamedTuple):
    messages: list[Message]
    # Each of Arelle's status lines, with the number of messages that came before it.
    statuses: list[tuple[str, int]]
    unavailable: dict[str, str]  # why, for each URL that could not be had
