"""How a team works. Each field but `steps` takes away one part of the design, to measure it."""

from dataclasses import dataclass

from auditflow.agents.desk import STEPS_PER_ROUND
from auditflow.agents.protocol.exchange import MAX_ROUNDS
from auditflow.results.trail import Junior

JUNIORS: tuple[Junior, ...] = ("compliance", "forensic")


@dataclass(frozen=True, kw_only=True)
class Terms:
    steps: int = STEPS_PER_ROUND  # for each junior in each round
    rounds: int = MAX_ROUNDS
    juniors: tuple[Junior, ...] = JUNIORS
    checkers: bool = True  # False withholds check_rule, and does not require it
    gates: bool = True  # False admits every step and every well-formed report
    fusion: bool = True  # False takes the opinion of the first junior who has one
    takeover: bool = True  # False leaves a failed model's round without a report
