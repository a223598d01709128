"""What a validator's process is given, and what it gives back."""

import os
from pathlib import Path
from typing import NamedTuple, Self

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

    def without_folder(self, folder: Path) -> Self:
        """The filing's copy lies in another folder on each run, which no message may name."""
        messages = [m._replace(text=m.text.replace(f"{folder}{os.sep}", "")) for m in self.messages]
        return self._replace(messages=messages)
