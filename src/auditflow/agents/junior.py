"""A junior auditor: its part in the exchange, and the graph of its turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self, TypedDict

from langgraph.graph import END, START, StateGraph

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.desk import Desk, Entry, Policy, Report
from auditflow.agents.gate import Gate
from auditflow.agents.models.reply import Reply
from auditflow.agents.protocol.exchange import Brief, Feedback, Submission
from auditflow.agents.protocol.player import Player
from auditflow.agents.protocol.wiring import Wiring
from auditflow.agents.review import is_sound
from auditflow.agents.terms import Terms
from auditflow.environment import Environment
from auditflow.results.trail import FAILURE, REPLY, REPORT, Junior
from auditflow.tools.registry import Observation, ToolCall

MAX_SETBACKS = 3  # choices in a row of which nothing gave a result


class JuniorAuditor(Player):
    desk: Desk

    def __init__(
        self, role: Junior, wiring: Wiring, env: Environment, policy: Policy, terms: Terms
    ) -> None:
        super().__init__(role, wiring.parts[role], wiring.vocabulary)
        self._role, self._env, self._policy, self._terms = role, env, policy, terms

    def accept(self, message: Brief | Feedback, sender: str) -> None:
        if isinstance(message, Brief):
            self.desk = Desk(self._role, message.case, has_checker=self._terms.checkers)
        else:
            self.desk = replace(self.desk, objections=(*self.desk.objections, message.objections))

    def compose(self, kind: type, receiver: str) -> Submission:
        return Submission(self.desk)

    @classmethod
    def perform(cls, act: str, players: Sequence[Self]) -> None:
        turns = [player._begin() for player in players]
        choices = max(turn.terms.steps + 1 for turn in turns) * (MAX_SETBACKS + 1)
        _graph().invoke({"turns": turns}, {"recursion_limit": 2 * choices + 10})
        for player, turn in zip(players, turns, strict=True):
            player._policy = turn.policy
            player.desk = replace(turn.desk, entries=tuple(map(player._timed, turn.desk.entries)))

    def _begin(self) -> "Turn":
        desk = replace(self.desk, report=None, steps_left=self._terms.steps)
        return Turn(desk, self._policy, Gate(self._env, desk, self._terms.gates), self._terms)

    def _timed(self, entry: Entry) -> Entry:
        """Each step is an event, tagged with its tool if it did what the case needs."""
        if entry.clock:
            return entry
        passed = entry.tool == REPORT and entry.shown is not None
        self.monitor.record([entry.tool] if passed or self.desk.answers(entry.observation) else [])
        return entry._replace(clock=self.monitor.clock)


@dataclass
class Turn:
    """One round of one case. It ends with a report, or when the policy gets nowhere."""

    desk: Desk
    policy: Policy
    gate: Gate
    terms: Terms
    calls: Sequence[ToolCall] = ()
    by_model: bool = False
    setbacks: int = 0
    over: bool = False

    def choose(self) -> None:
        choice = self.policy(self.desk)
        self.by_model = isinstance(choice, Reply)
        if isinstance(choice, Reply):
            self.desk = self.desk.noting(Observation(ToolCall(REPLY, {}), choice))
            self.calls = [request.call() for request in choice.requests]
            if choice.failure:
                self._fail(choice.failure)
        elif isinstance(choice, Report):
            self.calls = [ToolCall(REPORT, choice.model_dump())]
        else:
            self.calls, self.over = choice, not choice

    def submit(self) -> None:
        if self.over or not (self.calls or self.by_model):
            return
        known = len(self.desk.entries)
        for call in self.calls:
            if not self._submit(call):
                return
        made = self.desk.entries[known:]
        self.setbacks = 0 if any(entry.shown for entry in made) else self.setbacks + 1
        if self.setbacks == MAX_SETBACKS:
            self._fail(_setback(made))

    def _submit(self, call: ToolCall) -> bool:
        """Whether to go on to the next call."""
        try:
            desk = self.gate.submit(self.desk, call)
        except Exception as error:
            if not self.by_model:
                raise
            self._fail(f"a tool could not handle its arguments ({type(error).__name__})")
            return False
        # No feedback can follow the last round, so a faulty report there would cost an opinion.
        last_chance = self.by_model and self.terms.takeover and desk.round == self.terms.rounds
        if last_chance and desk.report and not is_sound(desk):
            self.gate.start_from(self.desk)
            self._fail("its report in the last round did not agree with its evidence")
            return False
        self.desk, self.over = desk, desk.report is not None
        if not (self.over or desk.steps_left):
            self._fail("it spent its steps without a report")
        return not self.over and desk.steps_left > 0

    def _fail(self, reason: str) -> None:
        self.over = not (self.by_model and self.terms.takeover and self.desk.steps_left)
        if self.by_model:
            note = ToolCall(FAILURE, {"reason": reason, "takeover": not self.over})
            self.desk = self.desk.noting(Observation(note))
        if not self.over:
            self.policy, self.calls, self.by_model, self.setbacks = builtin_policy, (), False, 0


def _setback(made: Sequence[Entry]) -> str:
    if not made:
        return "it called no tool"
    if made[-1].tool == REPORT:
        return "the gate refused its reports"
    if (made[-1].observation.error or "").startswith("refused"):
        return "it spent its steps on other things than the case"
    return "its tool calls were malformed or unknown"


class Turns(TypedDict):
    turns: list[Turn]  # those that are not over


def _investigate(state: Turns) -> Turns:
    for turn in state["turns"]:
        turn.choose()
    return state


def _gate(state: Turns) -> Turns:
    for turn in state["turns"]:
        turn.submit()
    return {"turns": [turn for turn in state["turns"] if not turn.over]}


@cache
def _graph() -> Any:
    graph = StateGraph(Turns)
    graph.add_node("investigate", _investigate)
    graph.add_node("gate", _gate)
    graph.add_edge(START, "investigate")
    graph.add_edge("investigate", "gate")
    graph.add_conditional_edges(
        "gate", lambda state: "investigate" if state["turns"] else END, ["investigate", END]
    )
    return graph.compile()
