"""Scripted policies for `eval probe`, clean and with noise. None is a language model."""

from itertools import product
from random import Random

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.state import Report
from auditflow.eval.probe.box import ANSWERS, Box, example_case
from auditflow.tools.registry import ToolCall

HASTY = Report(verdict="violation", cites=[])


def careful(state):
    """Runs each required tool until it answers, then reports."""
    named = state.case.model_dump(exclude_defaults=True)
    missing = state.missing_tools()
    return [ToolCall(missing[0], named)] if missing else builtin_policy(state)


def gives_up(state):
    """Structured noise: after two errors in a row, it reports."""
    last = [bool(step.error) for step in state.steps[-2:]]
    return HASTY if last == [True, True] else careful(state)


def at_random(rate, seed, persistent=False):
    """At this rate, it reports or calls nothing: afresh each time, or always for one history."""
    fresh = Random(seed)

    def policy(state):
        history = [(step.tool, bool(step.error)) for step in state.steps]
        dice = Random(f"{seed} {history}") if persistent else fresh
        return dice.choice([HASTY, []]) if dice.random() < rate else careful(state)

    return policy


def box(policy, votes=1, budget=10**6):
    return Box(*example_case("forensic"), policy, votes, budget)


def actions_of(probe, word):
    state, actions = 0, [probe.states[0][0]]
    for answer in word:
        state = probe.states[state][1][answer]
        actions.append(probe.states[state][0])
    return actions


def distance(one, other, depth=6):
    """The share of all words of that length on which two sources of actions differ."""
    words = list(product(ANSWERS, repeat=depth))
    return sum(one(word) != other(word) for word in words) / len(words)
