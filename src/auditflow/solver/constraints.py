"""Named constraints in one incremental solver, with a time limit and minimal conflict cores."""

import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

import z3

Name = TypeVar("Name", bound=Hashable)

TIME_LIMIT = 3.0  # seconds


class SolverTimeoutError(Exception):
    """The store's time ran out, so the question is open: it is neither a yes nor a no."""


class ConstraintStore(Generic[Name]):
    """Build terms in `context`, as in `z3.Real("x", store.context)`.

    A store has a context of its own unless it is given one: z3's are not thread-safe, and in a
    shared one a solution can depend on earlier questions. `seconds` bounds all of the store's
    solving together.
    """

    def __init__(self, seconds: float = TIME_LIMIT, context: z3.Context | None = None) -> None:
        self.context = context or z3.Context()
        self._solver = z3.SimpleSolver(ctx=self.context)
        self._switches: dict[Name, z3.BoolRef] = {}
        self._limit = self._seconds_left = seconds

    @property
    def names(self) -> list[Name]:
        return list(self._switches)

    def assume(self, constraint: z3.BoolRef) -> None:
        """Add a constraint that always holds, and is in no core."""
        self._solver.add(constraint)

    def add(self, name: Name, constraint: z3.BoolRef | bool) -> None:
        if name in self._switches:
            raise ValueError(f"two constraints are named {name!r}")
        switch = self._switches[name] = z3.FreshBool(ctx=self.context)
        self._solver.add(z3.Implies(switch, constraint, self.context))

    @contextmanager
    def scope(self) -> Iterator[None]:
        """What is added inside is removed afterwards, so that later questions stay cheap."""
        kept = len(self._switches)
        self._solver.push()
        yield
        self._solver.pop()
        while len(self._switches) > kept:
            self._switches.popitem()

    def consistent(self, names: Iterable[Name] | None = None) -> bool:
        """Whether the named constraints, or all of them, can hold together."""
        switches = [self._switches[name] for name in (self.names if names is None else names)]
        if self._seconds_left > 0:
            self._solver.set(timeout=max(1, round(self._seconds_left * 1000)))
            started = time.thread_time()  # so that a busy machine does not use up the limit
            answer = self._solver.check(*switches)
            self._seconds_left -= time.thread_time() - started
            if answer != z3.unknown:
                return bool(answer == z3.sat)
        raise SolverTimeoutError(f"the solver gave no answer within {self._limit:g} s")

    def solution(self, names: Iterable[Name] | None = None) -> z3.ModelRef | None:
        return self._solver.model() if self.consistent(names) else None

    def core(self, names: Iterable[Name] | None = None) -> list[Name] | None:
        """Constraints that conflict, but would not without any one of them. None if all hold.

        Of several cores it is the one that ends earliest in `names`, so the answer depends on
        that order alone, and not on the solver's search.
        """
        candidates = self.names if names is None else list(names)
        if self.consistent(candidates):
            return None
        return self._narrowed([], candidates, retest=True)

    def _narrowed(self, kept: list[Name], candidates: list[Name], retest: bool) -> list[Name]:
        # Junker's QuickXplain. `kept` and `candidates` conflict.
        if retest and not self.consistent(kept):
            return []
        if len(candidates) == 1:
            return candidates
        middle = len(candidates) // 2
        early, late = candidates[:middle], candidates[middle:]
        from_late = self._narrowed(kept + early, late, retest=True)
        return self._narrowed(kept + from_late, early, retest=bool(from_late)) + from_late
