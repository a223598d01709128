"""A finding as people see it: on its focus, where its rule reports another fact."""

from decimal import Decimal
from typing import TypeVar

from auditflow.report.escapes import with_labels_unescaped
from auditflow.results.base import Result
from auditflow.results.evidence import FocusView

F = TypeVar("F", bound=Result)

_OF_THE_FACT = ("fact", "concept", "label", "period", "dimensions", "unit", "decimals", "location")
_OF_ITS_PLACE = ("statement", "statement_role")


def shown(finding: F) -> F:
    """A copy of a finding, or of its row in the store, whose own fields are those of its focus."""
    finding = with_labels_unescaped(finding)
    fields = vars(finding)
    focus: FocusView | None = fields["focus"]
    if focus is None:
        return finding
    amounts = {"reported": focus.value, "expected": focus.expected}
    update: dict[str, object] = {name: text and Decimal(text) for name, text in amounts.items()}
    if any(fields[name] != getattr(focus, name) for name in ("concept", "period", "dimensions")):
        update |= {name: getattr(focus, name) for name in _OF_THE_FACT if name in fields}
        if focus.statement:
            update |= {name: getattr(focus, name) for name in _OF_ITS_PLACE if name in fields}
    elif fields.get("fact", focus.fact) != focus.fact:  # another tag of the same number
        update |= {name: getattr(focus, name) for name in ("fact", "decimals", "location")}
    if "focus_members" in fields:
        update["members"] = fields["focus_members"]
    return finding.model_copy(update=update)
