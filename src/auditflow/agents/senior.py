"""The senior auditor's part in the exchange: it briefs, reviews, sends feedback and fuses."""

from collections.abc import Sequence
from typing import Any, Self

from auditflow.agents.conclusion import conclude
from auditflow.agents.desk import CHECKER, Desk
from auditflow.agents.protocol.exchange import SENIOR, Brief, Feedback, Submission, faulty
from auditflow.agents.protocol.player import Player
from auditflow.agents.protocol.wiring import Wiring
from auditflow.agents.review import Objection, accepted, objections
from auditflow.agents.terms import Terms
from auditflow.environment import Environment
from auditflow.results import Finding
from auditflow.results.case import CaseName
from auditflow.results.trail import FEEDBACK, Step
from auditflow.rules.model import Check

_STALE = Objection(f"you have not run {CHECKER} since my last feedback; run it, then report")


class SeniorAuditor(Player):
    finding: Finding

    def __init__(self, wiring: Wiring, env: Environment, check: Check, terms: Terms) -> None:
        super().__init__(SENIOR, wiring.parts[SENIOR], wiring.vocabulary)
        self._env, self._check, self._terms = env, check, terms
        self._brief = Brief(CaseName.of(check.case))
        self.submissions: list[Desk] = []
        self._desks: dict[str, Desk] = {}
        self._faults: dict[str, list[Objection]] = {}
        self._feedback: list[Step] = []

    def accept(self, message: Submission, sender: str) -> None:
        self.submissions.append(message.desk)
        self._desks[sender] = message.desk
        self._faults[sender] = objections(message.desk)

    def compose(self, kind: type, receiver: str) -> Brief | Feedback:
        if kind is Brief:
            return self._brief
        faults = self._faults[receiver] or [_STALE]
        texts = [fault.text for fault in faults]
        self.monitor.record([FEEDBACK])
        step = Step(
            id=f"s{len(self._feedback) + 1}",
            role="senior",
            round=self._desks[receiver].round,
            tool=FEEDBACK,
            arguments={"to": receiver, "objections": texts},
            result={"conflicts": [_grounds(fault) for fault in faults if fault.conflict]},
            clock=self.monitor.clock,
        )
        self._feedback.append(step)
        return Feedback(tuple(texts))

    @classmethod
    def perform(cls, act: str, players: Sequence[Self]) -> None:
        for senior in players:
            {"review": senior._review, "fuse": senior._fuse}[act]()

    def _review(self) -> None:
        self.monitor.record(["review", *(faulty(role) for role, f in self._faults.items() if f)])

    def _fuse(self) -> None:
        self.monitor.record(["fuse"])
        work = [
            (self._desks[role], accepted(self._desks[role], self._faults[role]))
            for role in self._terms.juniors
        ]
        self.finding = conclude(
            self._env, self._check, work, self._feedback, self.monitor.clock, self._terms.fusion
        )


def _grounds(fault: Objection) -> dict[str, Any]:
    assert fault.conflict
    return {
        "slice": fault.conflict.slice,
        "core": [str(constraint) for constraint in fault.conflict.core],
    }
