"""Labels that the filer's software escaped twice, as their author meant them.

This is for display only: results keep what the filing says, and what comes out is still text.
"""

import html
import re
from typing import Any, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)

_ESCAPE = re.compile(r"&(?:amp;)*(amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
# The fields that quote labels and titles, or lead to those that do. A reviewer's note, a fact's
# value, a file's name and the trail are not among them.
_WORDED = frozenset(
    {
        *("label", "labels", "members", "focus_members", "statement", "title", "message"),
        *("summary", "reason", "subjects", "evidence", "changes", "steps", "suspects", "core"),
        *("findings", "observations", "focus", "arithmetic", "total", "parts", "fact", "related"),
        *("auditors", "causes", "cause_groups", "paths", "rules", "skipped"),
        *("coverage", "statements"),
    }
)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: html.unescape(f"&{found[1]};"), text) if "&" in text else text


def with_labels_unescaped(model: M) -> M:
    """A result, or a part of one. It is copied only if something changes."""
    fields = vars(model)
    update = {
        name: new
        for name in _WORDED.intersection(fields)
        if (new := _within(fields[name])) is not fields[name]
    }
    return model.model_copy(update=update) if update else model


def _within(value: Any) -> Any:
    if isinstance(value, str):
        return unescaped(value)
    if isinstance(value, list):
        items = list(map(_within, value))
        return value if items == value else items
    if isinstance(value, dict):
        named = {key: _within(item) for key, item in value.items()}
        return value if named == value else named
    return with_labels_unescaped(value) if isinstance(value, BaseModel) else value
