"""The senior auditor's part in the exchange: it briefs, reviews, sends feedback and fuses."""

from collections.abc import Sequence
from typing import Self

from auditflow.agents.conclusion import annotate
from auditflow.agents.config import TeamConfig
from auditflow.agents.opinions import work_of
from auditflow.agents.protocol.exchange import SENIOR, Brief, Feedback, Submission, faulty
from auditflow.agents.protocol.graph import ProtocolGraph
from auditflow.agents.protocol.player import Player
from auditflow.agents.state import AuditorState
from auditflow.results import Finding
from auditflow.results.trail import CHECKER, FEEDBACK, Step
from auditflow.verification.review import Objection, objections

_STALE = f"you have not run {CHECKER} since my last feedback; run it, then report"


class SeniorAuditor(Player):
    def __init__(self, protocol: ProtocolGraph, finding: Finding, config: TeamConfig) -> None:
        super().__init__(SENIOR, protocol.parts[SENIOR], protocol.formulas)
        self.finding, self._config = finding, config
        self.submissions: list[AuditorState] = []
        self._reviewed: dict[str, tuple[AuditorState, list[Objection]]] = {}  # the latest, by role
        self._feedback: list[Step] = []

    def accept(self, message: Submission, sender: str) -> None:
        self.submissions.append(message.state)
        self._reviewed[sender] = message.state, objections(work_of(message.state))

    def compose(self, kind: type, receiver: str) -> Brief | Feedback:
        if kind is Brief:
            return Brief(self.finding.case)
        state, faults = self._reviewed[receiver]
        texts = [fault.text for fault in faults] or [_STALE]
        self.monitor.record([FEEDBACK])
        conflicts = [fault.conflict for fault in faults if fault.conflict]
        cores = [{"slice": c.slice, "core": list(map(str, c.core))} for c in conflicts]
        step = Step(
            id=f"s{len(self._feedback) + 1}",
            role="senior",
            round=state.round,
            tool=FEEDBACK,
            arguments={"to": receiver, "objections": texts},
            result={"conflicts": cores},
            clock=self.monitor.clock,
        )
        self._feedback.append(step)
        return Feedback(tuple(texts))

    @classmethod
    def perform(cls, act: str, players: Sequence[Self]) -> None:
        for senior in players:
            {"review": senior._review, "fuse": senior._fuse}[act]()

    def _review(self) -> None:
        faulted = [faulty(role) for role, (_, faults) in self._reviewed.items() if faults]
        self.monitor.record(["review", *faulted])

    def _fuse(self) -> None:
        self.monitor.record(["fuse"])
        reviewed = [self._reviewed[role] for role in self._config.juniors]
        clock, fused = self.monitor.clock, self._config.fusion
        self.finding = annotate(self.finding, reviewed, self._feedback, clock, fused)
