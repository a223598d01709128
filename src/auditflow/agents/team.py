"""The team: a senior and the juniors, playing the exchange on each case."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.desk import Policy
from auditflow.agents.junior import JuniorAuditor
from auditflow.agents.protocol.exchange import SENIOR, exchange
from auditflow.agents.protocol.player import Player
from auditflow.agents.protocol.wiring import Wiring
from auditflow.agents.senior import SeniorAuditor
from auditflow.agents.terms import Terms
from auditflow.agents.tracing import untraced
from auditflow.environment import Environment
from auditflow.results import Finding
from auditflow.rules.model import Check


@dataclass(frozen=True)
class Team(Terms):
    compliance: Policy = builtin_policy
    forensic: Policy = builtin_policy
    # For policies that wait: so many cases at once, and both juniors at once. None uses no thread.
    concurrency: int | None = None

    def investigate(self, env: Environment, checks: Sequence[Check]) -> list[Finding]:
        if self.concurrency is None:
            return [senior.finding for senior in self.engage(env, checks)]
        pool = ThreadPoolExecutor(self.concurrency)
        try:
            cases = pool.map(lambda check: self.engage(env, [check]), checks)
            return [senior.finding for [senior] in cases]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a model

    def engage(self, env: Environment, checks: Sequence[Check]) -> list[SeniorAuditor]:
        """Each case's senior, when all is done."""
        wiring = _wiring(self.juniors, self.rounds, self.checkers)
        seniors = [SeniorAuditor(wiring, env, check, self) for check in checks]
        players: dict[str, Sequence[Player]] = {SENIOR: seniors}
        for role in self.juniors:
            policy = getattr(self, role)
            players[role] = [JuniorAuditor(role, wiring, env, policy, self) for _ in checks]
        untraced(lambda: wiring.run(players, parallel=self.concurrency is not None))
        return seniors


@cache
def _wiring(juniors: tuple[str, ...], rounds: int, checker: bool) -> Wiring:
    return Wiring(exchange(juniors, rounds, checker))
