"""A junior auditor: its part in the exchange, and the graph of its turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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
from auditflow.agents.state import AuditorState, Policy, RecordedStep, Report
from auditflow.environment import Environment
from auditflow.results.trail import FAILURE, REPLY, REPORT, Junior
from auditflow.tools.registry import Observation, ToolCall
from auditflow.verification.review import is_sound

MAX_FAILED_ATTEMPTS = 3  # choices in a row in which no call gave a result


class JuniorAuditor(Player):
    state: AuditorState

    def __init__(
        self,
        role: Junior,
        protocol: ProtocolGraph,
        env: Environment,
        policy: Policy,
        config: TeamConfig,
    ) -> None:
        super().__init__(role, protocol.parts[role], protocol.formulas)
        self._role, self._env, self._policy, self._config = role, env, policy, config

    def accept(self, message: Brief | Feedback, sender: str) -> None:
        if isinstance(message, Brief):
            self.state = AuditorState(self._role, message.case, has_checker=self._config.checkers)
        else:
            self.state = replace(
                self.state, objections=(*self.state.objections, message.objections)
            )

    def compose(self, kind: type, receiver: str) -> Submission:
        return Submission(self.state)

    @classmethod
    def perform(cls, act: str, players: Sequence[Self]) -> None:
        turns = [player._begin() for player in players]
        choices = max(turn.config.steps + 1 for turn in turns) * (MAX_FAILED_ATTEMPTS + 1)
        _graph().invoke({"turns": turns}, {"recursion_limit": 2 * choices + 10})
        for player, turn in zip(players, turns, strict=True):
            player._policy = turn.policy
            player.state = replace(
                turn.state, entries=tuple(map(player._with_clock, turn.state.entries))
            )

    def _begin(self) -> "Turn":
        state = replace(self.state, report=None, steps_left=self._config.steps)
        if len(state.missing_tools()) >= state.steps_left:
            raise ValueError(f"{state.steps_left} steps are too few for the {state.role} auditor")
        return Turn(state, self._policy, Gate(self._env, self._config.gates), self._config)

    def _with_clock(self, entry: RecordedStep) -> RecordedStep:
        """Each step is an event. One on the case, or an admitted report, has its tool as tag."""
        if entry.clock:
            return entry
        passed = entry.tool == REPORT and entry.result is not None
        self.monitor.record([entry.tool] if passed or entry.on_case else [])
        return entry._replace(clock=self.monitor.clock)


@dataclass
class Turn:
    """One round of one case. It ends with a report, or when the policy gets nowhere."""

    state: AuditorState
    policy: Policy
    gate: Gate
    config: TeamConfig
    calls: Sequence[ToolCall] = ()
    by_model: bool = False
    failed_attempts: int = 0
    over: bool = False

    def choose(self) -> None:
        choice = self.policy(self.state)
        self.by_model = isinstance(choice, Reply)
        if isinstance(choice, Reply):
            self.state = self.state.with_step(Observation(ToolCall(REPLY, {}), choice))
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
        known = len(self.state.entries)
        for call in self.calls:
            if not self._submit(call):
                return
        made = self.state.entries[known:]
        self.failed_attempts = (
            0 if any(entry.result for entry in made) else self.failed_attempts + 1
        )
        if self.failed_attempts == MAX_FAILED_ATTEMPTS:
            self._fail(_failure_reason(made))

    def _submit(self, call: ToolCall) -> bool:
        """Whether to go on to the next call."""
        try:
            state = self.gate.submit(self.state, call)
        except Exception as error:
            if not self.by_model:
                raise
            self._fail(f"a tool could not handle its arguments ({type(error).__name__})")
            return False
        # No feedback can follow the last round, so a faulty report there would cost an opinion.
        last_chance = self.by_model and self.config.takeover and state.round == self.config.rounds
        if last_chance and state.report and not is_sound(work_of(state)):
            self._fail("its report in the last round did not agree with its evidence")
            return False
        self.state, self.over = state, state.report is not None
        if not (self.over or state.steps_left):
            self._fail("it spent its steps without a report")
        return not self.over and state.steps_left > 0

    def _fail(self, reason: str) -> None:
        self.over = not (self.by_model and self.config.takeover and self.state.steps_left)
        if self.by_model:
            note = ToolCall(FAILURE, {"reason": reason, "takeover": not self.over})
            self.state = self.state.with_step(Observation(note))
        if not self.over:
            self.policy, self.calls, self.by_model, self.failed_attempts = (
                builtin_policy,
                (),
                False,
                0,
            )


def _failure_reason(made: Sequence[RecordedStep]) -> str:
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
