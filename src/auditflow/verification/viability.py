"""Certificates that a goal can still be reached within a budget of steps.

A certificate is a witness plan. Following or keeping the witness needs no search; where it no
longer fits, a breadth-first search finds a shortest plan, which makes the check exact.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

State: TypeAlias = frozenset[str]


class Move(NamedTuple):
    name: str
    needs: State = frozenset()
    gives: State = frozenset()
    takes: State = frozenset()

    def after(self, state: State) -> State:
        return (state - self.takes) | self.gives


Plan: TypeAlias = tuple[Move, ...]


class Witness(NamedTuple):
    """From `state`, `plan` reaches the goal in at most `budget` moves."""

    state: State
    budget: int
    plan: Plan


class Task:
    def __init__(self, moves: Iterable[Move], goal: Iterable[str]) -> None:
        self.moves, self.goal = tuple(moves), frozenset(goal)
        self._shortest: dict[State, Plan | None] = {}

    def certify(self, state: State, budget: int) -> Witness | None:
        """None if and only if no plan reaches the goal within the budget."""
        if state not in self._shortest:
            self._shortest[state] = self._search(state)
        plan = self._shortest[state]
        return Witness(state, budget, plan) if plan is not None and len(plan) <= budget else None

    def admit(self, witness: Witness, move: Move) -> Witness | None:
        """The witness after a move, or None if the move is impossible or leads to a dead end."""
        if not move.needs <= witness.state:
            return None
        plan = list(witness.plan)
        if move in plan:
            plan.remove(move)
        updated = Witness(move.after(witness.state), witness.budget - 1, tuple(plan))
        return updated if self.holds(updated) else self.certify(updated.state, updated.budget)

    def holds(self, witness: Witness) -> bool:
        state = witness.state
        for move in witness.plan:
            if not move.needs <= state:
                return False
            state = move.after(state)
        return self.goal <= state and len(witness.plan) <= witness.budget

    def _search(self, start: State) -> Plan | None:
        plans: dict[State, Plan] = {start: ()}
        queue = deque([start])
        while queue:
            state = queue.popleft()
            if self.goal <= state:
                return plans[state]
            for move in self.moves:
                if move.needs <= state and (reached := move.after(state)) not in plans:
                    plans[reached] = (*plans[state], move)
                    queue.append(reached)
        return None
