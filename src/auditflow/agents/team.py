"""The team: a senior and the juniors, playing the exchange on each case."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.config import TeamConfig
from auditflow.agents.gate import Gate
from auditflow.agents.junior import JuniorAuditor
from auditflow.agents.protocol.exchange import SENIOR, exchange
from auditflow.agents.protocol.graph import ProtocolGraph
from auditflow.agents.protocol.player import Player
from auditflow.agents.senior import SeniorAuditor
from auditflow.agents.state import Policy
from auditflow.agents.tracing import untraced
from auditflow.environment import Environment
from auditflow.results import Finding


@dataclass(frozen=True)
class Team(TeamConfig):
    compliance: Policy = builtin_policy
    forensic: Policy = builtin_policy
    # For models: cases at once, and above 1 their juniors in parallel too. None: no threads.
    concurrency: int | None = None

    def investigate(self, env: Environment, findings: Sequence[Finding]) -> list[Finding]:
        """The same findings, with the auditors' opinions, their fusion and the trail."""
        if self.concurrency is None:
            return [senior.finding for senior in self.play(env, findings)]
        pool = ThreadPoolExecutor(self.concurrency)
        try:
            cases = pool.map(lambda finding: self.play(env, [finding]), findings)
            return [senior.finding for [senior] in cases]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a model

    def play(self, env: Environment, findings: Sequence[Finding]) -> list[SeniorAuditor]:
        """Play the exchange on each finding, and return its senior."""
        protocol = _protocol(self.juniors, self.rounds, self.checkers)
        seniors = [SeniorAuditor(protocol, finding, self) for finding in findings]
        players: dict[str, Sequence[Player]] = {SENIOR: seniors}
        gate = Gate(env, self.gates)
        for role in self.juniors:
            policy = getattr(self, role)
            players[role] = [JuniorAuditor(role, protocol, gate, policy, self) for _ in findings]
        untraced(lambda: protocol.run(players, parallel=(self.concurrency or 1) > 1))
        return seniors


@cache
def _protocol(juniors: tuple[str, ...], rounds: int, checker: bool) -> ProtocolGraph:
    return ProtocolGraph(exchange(juniors, rounds, checker))
