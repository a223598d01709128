"""A policy as a black box: a word of answers goes in, and its next action comes out."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from auditflow.agents.binding import bind, bound_calls
from auditflow.agents.gate import Gate
from auditflow.agents.models.options import ModelError
from auditflow.agents.reply import Reply
from auditflow.agents.state import AuditorState, Policy, Report
from auditflow.audit import EXAMPLE, load
from auditflow.environment import Environment
from auditflow.results.case import CaseName
from auditflow.results.trail import REPLY, REPORT, Junior
from auditflow.rules.catalog import find_rule
from auditflow.rules.sweep import sweep
from auditflow.tools.registry import Observation, ToolCall

# A tool gives its result or an error. A report is accepted, or the senior objects.
OK, FAULT = ANSWERS = "ok", "fault"
NO_CALL, DONE = "no call", "done"
Word: TypeAlias = tuple[str, ...]


class BudgetError(Exception):
    """The policy has been asked as often as is allowed."""


class _Turn(NamedTuple):
    action: str
    state: AuditorState
    calls: tuple[ToolCall, ...] = ()  # the action's, then the rest of the same choice
    bound: bool = False


@dataclass
class Box:
    env: Environment
    start: AuditorState
    policy: Policy
    votes: int = 1  # an action counts once it has a majority of this many
    budget: int = 600
    requests: int = 0
    outvoted: set[tuple[Word, str]] = field(default_factory=set)
    turns: dict[Word, _Turn] = field(default_factory=dict)

    def actions(self, word: Word) -> list[str]:
        """The first action, and the one after each answer."""
        return [self._turn(word[:length]).action for length in range(len(word) + 1)]

    def _turn(self, word: Word) -> _Turn:
        if word not in self.turns:
            self.turns[word] = self._answered(word) if word else self._elected(word, self.start)
        return self.turns[word]

    def _answered(self, word: Word) -> _Turn:
        action, state, calls, bound = self._turn(word[:-1])
        if action == DONE or (action, word[-1]) == (REPORT, OK):
            return _Turn(DONE, state)
        if calls and (word[-1] == OK or action == REPORT):
            state = Gate(self.env, enforced=False).submit(state, calls[0], bound)
        elif calls:
            call = bind(state, calls[0]) if bound else calls[0]
            state = state.with_step(Observation(call, error="the tool failed; try again"))
        state = replace(state, steps_left=self.start.steps_left, report=None)
        if action == REPORT:
            objection = ("your report does not agree with the evidence that it cites",)
            state, calls = replace(state, objections=(*state.objections, objection)), ()
        return _turn_of(state, calls[1:], bound) if calls[1:] else self._elected(word, state)

    def _elected(self, word: Word, state: AuditorState) -> _Turn:
        votes: Counter[str] = Counter()
        while True:
            turn = self._asked(state)
            votes[turn.action] += 1
            if 2 * votes[turn.action] > self.votes:
                self.outvoted |= {(word, action) for action in votes if action != turn.action}
                return turn

    def _asked(self, state: AuditorState) -> _Turn:
        if self.requests >= self.budget:
            raise BudgetError
        self.requests += 1
        choice = self.policy(state)
        if isinstance(choice, Report):
            choice = [ToolCall(REPORT, choice.model_dump())]
        if not isinstance(choice, Reply):
            return _turn_of(state, tuple(choice), False)
        if choice.failure:
            raise ModelError(f"the probe stopped, since {choice.failure}")
        state = state.with_step(Observation(ToolCall(REPLY, {}), choice))
        return _turn_of(state, tuple(request.call() for request in choice.requests), choice.bound)


def example_case(role: Junior) -> tuple[Environment, AuditorState]:
    """A sum of the packaged example that fails, so that a probe sends nothing of the user's."""
    env = load(EXAMPLE, offline=True)
    checks = sweep(env, find_rule("0117")).checks.values()
    failed = next(check for check in checks if check.outcome == "violation")
    return env, AuditorState(role, CaseName.of(failed.case))


def _turn_of(state: AuditorState, calls: tuple[ToolCall, ...], bound: bool) -> _Turn:
    known = (REPORT, *(bound_calls(state) if bound else state.tools))
    action = calls[0].tool if calls and calls[0].tool in known else NO_CALL
    return _Turn(action, state, calls, bound)
