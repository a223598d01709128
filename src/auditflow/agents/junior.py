"""A junior auditor: its part in the exchange, and the graph of its turn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Self, TypedDict

from langgraph.graph import END, START, StateGraph

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.config import TeamConfig
from auditflow.agents.gate import Gate
from auditflow.agents.opinions import work_of
from auditflow.agents.protocol.exchange import Brief, Feedback, Submission
from auditflow.agents.protocol.graph import ProtocolGraph
from auditflow.agents.protocol.player import Player
from auditflow.agents.reply import Reply
from auditflow.agents.state import AuditorState, Policy, Report
from auditflow.results.trail import FAILURE, REPLY, REPORT, Junior, Step
from auditflow.tools.registry import Observation, ToolCall
from auditflow.verification.review import is_sound

MAX_FAILED_ATTEMPTS = 3  # choices in a row in which no call gave a result


class JuniorAuditor(Player):
    """Its turn is one round of one case, and ends with a report or when its policy gets nowhere."""

    state: AuditorState

    def __init__(
        self, role: Junior, protocol: ProtocolGraph, gate: Gate, policy: Policy, config: TeamConfig
    ) -> None:
        super().__init__(role, protocol.parts[role], protocol.formulas)
        self._role, self._gate, self._policy, self._config = role, gate, policy, config
        self._calls: Sequence[ToolCall] = ()
        self._reply: Reply | None = None  # where a model chose those calls
        self._failed_attempts = 0
        self.turn_over = False

    def accept(self, message: Brief | Feedback, sender: str) -> None:
        if isinstance(message, Brief):
            state = AuditorState(self._role, message.case, has_checker=self._config.checkers)
        else:
            state = replace(self.state, objections=(*self.state.objections, message.objections))
        self.state = replace(state, report=None, steps_left=self._config.steps)
        self._failed_attempts, self.turn_over = 0, False

    def compose(self, kind: type, receiver: str) -> Submission:
        return Submission(self.state)

    @classmethod
    def perform(cls, act: str, players: Sequence[Self]) -> None:
        choices = (players[0]._config.steps + 1) * (MAX_FAILED_ATTEMPTS + 1)
        _graph().invoke({"juniors": players}, {"recursion_limit": 2 * choices + 10})
        for junior in players:
            steps = tuple(map(junior._with_clock, junior.state.steps))
            junior.state = replace(junior.state, steps=steps)

    def _with_clock(self, step: Step) -> Step:
        """Each step is an event. One on the case, or an admitted report, has its tool as tag."""
        if step.clock:
            return step
        is_report = step.tool == REPORT and step.result is not None
        self.monitor.record([step.tool] if is_report or step.on_case else [])
        return step.model_copy(update={"clock": self.monitor.clock})

    def choose(self) -> None:
        choice = self._policy(self.state)
        self._reply = choice if isinstance(choice, Reply) else None
        if isinstance(choice, Reply):
            self.state = self.state.with_step(Observation(ToolCall(REPLY, {}), choice))
            self._calls = [request.call() for request in choice.requests]
            if choice.failure:
                self._fail(choice.failure)
        elif isinstance(choice, Report):
            self._calls = [ToolCall(REPORT, choice.model_dump())]
        else:
            self._calls, self.turn_over = choice, not choice

    def submit(self) -> None:
        if self.turn_over or not (self._calls or self._reply):
            return
        known = len(self.state.steps)
        for call in self._calls:
            if not self._submit(call):
                return
        made = self.state.steps[known:]
        got_result = any(step.result for step in made)
        self._failed_attempts = 0 if got_result else self._failed_attempts + 1
        if self._failed_attempts == MAX_FAILED_ATTEMPTS:
            self._fail(_failure_reason(made, self._reply))

    def _submit(self, call: ToolCall) -> bool:
        """Whether to go on to the next call."""
        try:
            state = self._gate.submit(self.state, call, bool(self._reply and self._reply.bound))
        except Exception as error:
            if not self._reply:
                raise
            self._fail(f"a tool could not handle its arguments ({type(error).__name__})")
            return False
        # No feedback can follow the last round, so a faulty report there would cost an opinion.
        last_chance = state.round == self._config.rounds
        if self._reply and last_chance and state.report and not is_sound(work_of(state)):
            self._fail("its report in the last round did not agree with its evidence")
            return False
        self.state, self.turn_over = state, state.report is not None
        if not (self.turn_over or state.steps_left):
            self._fail("it spent its steps without a report")
        return not self.turn_over and state.steps_left > 0

    def _fail(self, reason: str) -> None:
        """The built-in policy takes over from a model; any other policy's turn ends."""
        self.turn_over = not (self._reply and self._config.takeover and self.state.steps_left)
        if self._reply:
            note = ToolCall(FAILURE, {"reason": reason, "takeover": not self.turn_over})
            self.state = self.state.with_step(Observation(note))
        if not self.turn_over:
            self._policy, self._reply = builtin_policy, None
            self._calls, self._failed_attempts = (), 0


def _failure_reason(made: Sequence[Step], reply: Reply | None) -> str:
    if reply and reply.cut and not made:
        return f"its reply was cut off after {reply.completion_tokens:,} tokens"
    if not made:
        return "it called no tool"
    if made[-1].tool == REPORT:
        return "the gate refused its reports"
    if (made[-1].error or "").startswith("refused"):
        return "it spent its steps on other things than the case"
    return "its tool calls were malformed or unknown"


class Turns(TypedDict):
    juniors: Sequence[JuniorAuditor]  # those whose turn is not over


def _investigate(state: Turns) -> Turns:
    for junior in state["juniors"]:
        junior.choose()
    return state


def _gate(state: Turns) -> Turns:
    for junior in state["juniors"]:
        junior.submit()
    return {"juniors": [junior for junior in state["juniors"] if not junior.turn_over]}


@cache
def _graph() -> Any:
    graph = StateGraph(Turns)
    graph.add_node("investigate", _investigate)
    graph.add_node("gate", _gate)
    graph.add_edge(START, "investigate")
    graph.add_edge("investigate", "gate")
    graph.add_conditional_edges(
        "gate", lambda state: "investigate" if state["juniors"] else END, ["investigate", END]
    )
    return graph.compile()
