"""Running one role's part of the protocol: its messages, its own actions and its loops."""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple, Self

from auditflow.agents.protocol.chart import Act, Chart, GuardOutcome, Message, Parallel, While
from auditflow.agents.protocol.guards import FormulaTable, Monitor, VectorClock


class Envelope(NamedTuple):
    sender: str
    receiver: str
    message: object
    latest: VectorClock


class Player(ABC):
    """Records each message that it sends or receives, and each action, for the guards to read."""

    def __init__(self, role: str, part: Chart, formulas: FormulaTable) -> None:
        self.role, self.monitor = role, Monitor(role, formulas)
        self.outbox: list[Envelope] = []
        self.finished = False
        self._inbox: dict[str, deque[Envelope]] = defaultdict(deque)
        self._playing = self._play(part)

    @abstractmethod
    def compose(self, kind: type, receiver: str) -> object:
        """The message that the part now sends."""

    @abstractmethod
    def accept(self, message: Any, sender: str) -> None: ...

    @classmethod
    @abstractmethod
    def perform(cls, act: str, players: Sequence[Self]) -> None:
        """Do an act for all the players, one for each case, that have reached it."""

    def deliver(self, envelope: Envelope) -> None:
        self._inbox[envelope.sender].append(envelope)

    def advance(self) -> Act | None:
        """Play on to the next act, which the caller must perform; None if waiting or finished."""
        try:
            return next(self._playing)
        except StopIteration:
            self.finished = True
            return None

    def _play(self, part: Chart) -> Iterator[Act | None]:
        for line in part:
            match line:
                case Message(self.role, receiver, kind):
                    self._send(receiver, self.compose(kind, receiver))
                case Message(sender, _, kind):
                    self.accept((yield from self._receive(sender, kind)), sender)
                case Act():
                    yield line
                case Parallel(branches):
                    yield from _interleaved([self._play(branch) for branch in branches])
                case While():
                    for _ in range(line.limit):
                        if not (yield from self._choice(line)):
                            break
                        yield from self._play(line.body)

    def _choice(self, line: While) -> Generator[None, None, bool]:
        if line.owner != self.role:
            decision: GuardOutcome = yield from self._receive(line.owner, GuardOutcome)
            return decision.taken
        decision = GuardOutcome(self.monitor.holds(line.guard))
        for role in line.told:
            self._send(role, decision)
        return decision.taken

    def _send(self, receiver: str, message: object) -> None:
        self.monitor.record([type(message).__name__])
        self.outbox.append(Envelope(self.role, receiver, message, self.monitor.latest))

    def _receive(self, sender: str, kind: type) -> Generator[None, None, Any]:
        while not self._inbox[sender]:
            yield None
        envelope = self._inbox[sender].popleft()
        if not isinstance(envelope.message, kind):
            raise TypeError(f"{sender} sent {envelope.message!r} in place of a {kind.__name__}")
        self.monitor.record([kind.__name__], envelope.latest)
        return envelope.message


def _interleaved(branches: list[Iterator[Act | None]]) -> Iterator[Act | None]:
    while True:
        waiting = []
        for branch in branches:
            for act in branch:
                if act is None:
                    waiting.append(branch)
                    break
                yield act
        if not (branches := waiting):
            return
        yield None
