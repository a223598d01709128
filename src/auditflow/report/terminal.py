"""Putting a filing's text on a terminal, where it must stay text."""

import re
import shutil
from typing import IO

from rich.console import Console
from rich.text import Text

# Control characters, those that reorder or hide the text around them, and those that XML forbids.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def styled(text: str | None, style: str = "") -> Text:
    """Never read as markup."""
    return Text(safe(text or ""), style)


def console(file: IO[str] | None = None, stderr: bool = False) -> Console:
    width = min(110, shutil.get_terminal_size((100, 24)).columns)
    return Console(
        file=file, stderr=stderr, width=width, markup=False, highlight=False, emoji=False
    )
