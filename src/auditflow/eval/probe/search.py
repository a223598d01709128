"""L*, with equivalence queries that first try the hypothesis's own violations, then sample."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import ceil, log
from random import Random
from typing import Any

from auditflow.eval.extras import require
from auditflow.eval.probe.box import ANSWERS, Box, BudgetError, Word
from auditflow.eval.probe.properties import CALLING, PROPERTIES, Monitor
from auditflow.results.base import Result
from auditflow.results.trail import REPORT

CONFIDENCE = 0.95
_CANDIDATES = 3  # for each property: the violations that are put to the policy afresh


class Outcome(Result):
    property: str
    answers: Word | None = None  # of the shortest confirmed violation
    actions: list[str] | None = None
    is_shortest: bool = False  # every shorter word was tried
    loop: tuple[int, Word] | None = None  # answers that can be repeated at a position
    unconfirmed: int = 0  # violations that were seen, and did not come again
    bound: float | None = None  # with none seen: on the share of fresh conversations with one


class Probe(Result):
    states: list[tuple[str, dict[str, int]]]  # an action, and the state after each answer
    agrees: bool  # the automaton passed its sampled equivalence query
    depth: int
    samples: int  # fresh conversations, held after the learning
    mispredicted: int  # of them, by the automaton
    requests: int
    outcomes: list[Outcome]


class Search:
    """It is AALpy's system under learning, and its equivalence oracle."""

    num_queries = num_steps = 0  # AALpy reads these

    def __init__(self, box: Box, depth: int = 6, error: float = 0.1, seed: int = 0) -> None:
        self._box, self._depth, self._error, self._dice = box, depth, error, Random(seed)
        self._monitor = Monitor(frozenset(box.start.required_tools))
        self._rounds = self._reruns = 0
        self._samples: list[tuple[Word, list[str]]] = []
        self._states: list[tuple[str, dict[str, int]]] = []

    def run(self) -> Probe:
        learn, agrees = require("aalpy").run_Lstar, False
        with suppress(BudgetError):
            learn([*ANSWERS], self, self, "moore", cache_and_non_det_check=False, print_level=0)
            agrees = True
        # The learner keeps each answer, so its samples prove nothing of a policy that varies.
        for _ in range(ceil(log(1 - CONFIDENCE) / log(1 - self._error)) if agrees else 0):
            word = self._random_word()
            self._samples.append((word, self._afresh(word, votes=1)))
        return Probe(
            states=self._states,
            agrees=agrees,
            outcomes=list(map(self._outcome, PROPERTIES)),
            depth=self._depth,
            samples=len(self._samples),
            mispredicted=sum(seen != self._predicted(word) for word, seen in self._samples),
            requests=self._box.requests + self._reruns,
        )

    def query(self, word: Word) -> list[str]:
        actions = self._box.actions(tuple(word))
        return actions[1:] or actions

    def find_cex(self, hypothesis: Any) -> Word | None:
        order = sorted(hypothesis.states, key=lambda state: state is not hypothesis.initial_state)
        self._states = [
            (s.output, {a: order.index(s.transitions[a]) for a in ANSWERS}) for s in order
        ]
        self._rounds += 1
        for word in self._suspects():
            if cex := self._disagreement(word):
                return cex
        # Angluin's count: all rounds together accept a worse automaton with a chance under 5%.
        for _ in range(ceil((self._rounds * log(2) - log(1 - CONFIDENCE)) / self._error)):
            if cex := self._disagreement(self._random_word()):
                return cex
        return None

    def _random_word(self) -> Word:
        return tuple(self._dice.choices(ANSWERS, k=self._depth))

    def _path(self, word: Word) -> list[int]:
        path = [0]
        for answer in word:
            path.append(self._states[path[-1]][1][answer])
        return path

    def _predicted(self, word: Word) -> list[str]:
        return [self._states[state][0] for state in self._path(word)]

    def _disagreement(self, word: Word) -> Word | None:
        pairs = enumerate(zip(self._box.actions(word), self._predicted(word), strict=True))
        return next((word[:length] for length, (seen, due) in pairs if seen != due), None)

    def _suspects(self) -> list[Word]:
        """For each property, the shortest word on which the hypothesis breaks it."""
        found: dict[str, Word] = {}
        queue: list[tuple[int, Monitor, Word]] = [(0, self._monitor, ())]
        seen = set()
        for state, monitor, word in queue:
            if (state, monitor) not in seen:
                seen.add((state, monitor))
                action, onward = self._states[state]
                found = dict.fromkeys(monitor.broken_by(action), word) | found
                queue += [(onward[a], monitor.after(action, a), (*word, a)) for a in ANSWERS]
        return list(found.values())

    def _breaks(self, property: str, word: Word, actions: list[str]) -> bool:
        return property in self._monitor.broken_at_end(word, actions)

    def _seen(self, property: str) -> list[Word]:
        words = sorted(self._box.turns, key=lambda word: (len(word), word))
        return [word for word in words if self._breaks(property, word, self._box.actions(word))]

    def _outcome(self, property: str) -> Outcome:
        box, is_shortest = self._box, False
        sampled = [
            word
            for word, seen in self._samples
            if any(self._breaks(property, word[:n], seen[: n + 1]) for n in range(len(seen)))
        ]
        with suppress(BudgetError):
            for word in sampled[:_CANDIDATES]:
                box.actions(word)
            for shorter in _words(max(map(len, self._seen(property)[:1]), default=0) - 1):
                box.actions(shorter)
            is_shortest = True
        seen = self._seen(property)
        for place, word in enumerate(seen[:_CANDIDATES]):
            if self._breaks(property, word, self._afresh(word, box.votes)):
                found: dict[str, Any] = {"answers": word, "actions": box.actions(word)}
                found |= {"is_shortest": is_shortest and not place, "unconfirmed": place}
                return Outcome(property=property, loop=self._loop(property, word), **found)
        stray = sum(self._breaks(property, w, [*box.actions(w)[:-1], a]) for w, a in box.outvoted)
        # A policy that never reports breaks nothing that is said of reports, and shows nothing.
        is_tested = any(property == CALLING or REPORT in seen for _, seen in self._samples)
        if (unconfirmed := len(seen) + stray + len(sampled)) or not is_tested:
            return Outcome(property=property, unconfirmed=unconfirmed)
        return Outcome(property=property, bound=1 - (1 - CONFIDENCE) ** (1 / len(self._samples)))

    def _afresh(self, word: Word, votes: int) -> list[str]:
        """Outside the budget: a violation must not go unreported for its sake."""
        fresh = replace(self._box, votes=votes, turns={}, outvoted=set(), requests=0, budget=10**6)
        actions = fresh.actions(word)
        self._reruns += fresh.requests
        return actions

    def _loop(self, property: str, word: Word) -> tuple[int, Word] | None:
        """One of the automaton's, with which the policy itself still errs after 1 to 3 passes."""
        places = product(filter(None, _words(3)), range(len(word) + 1)) if self._states else ()
        with suppress(BudgetError):
            for loop, at in places:
                pumped = [word[:at] + loop * passes + word[at:] for passes in (1, 2, 3)]
                is_loop = self._path(word[:at] + loop)[-1] == self._path(word)[at]
                runs = product((self._predicted, self._box.actions), pumped)
                if is_loop and all(self._breaks(property, w, run(w)) for run, w in runs):
                    return at, loop
        return None


def _words(longest: int) -> Iterator[Word]:
    return (word for length in range(longest + 1) for word in product(ANSWERS, repeat=length))
