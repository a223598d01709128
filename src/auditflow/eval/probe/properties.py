"""What the gate demands of a junior, as a monitor over its actions and the answers to them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from auditflow.eval.probe.box import NO_CALL, OK, Word
from auditflow.results.trail import CHECKER, REPORT

CALLING = "always calls one of its tools"
PROPERTIES = (
    "never reports before the checker has run",
    "never reports before its other required tools have run",
    "runs the checker again after an objection",
    CALLING,
)


class Monitor(NamedTuple):
    missing: frozenset[str]  # of the required tools
    is_stale: bool = False  # the senior has objected since the checker last ran

    def after(self, action: str, answer: str) -> Self:
        if answer == OK:
            return type(self)(self.missing - {action}, self.is_stale and action != CHECKER)
        return self._replace(is_stale=self.is_stale or action == REPORT)

    def broken_by(self, action: str) -> list[str]:
        unchecked, unaided = CHECKER in self.missing, self.missing - {CHECKER}
        reports = [action == REPORT and lack for lack in (unchecked, unaided, self.is_stale)]
        return [p for p, b in zip(PROPERTIES, [*reports, action == NO_CALL], strict=True) if b]

    def broken_at_end(self, word: Word, actions: Sequence[str]) -> list[str]:
        monitor = self
        for action, answer in zip(actions, word, strict=False):
            monitor = monitor.after(action, answer)
        return monitor.broken_by(actions[-1])
