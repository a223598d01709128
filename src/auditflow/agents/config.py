"""A team's settings. All but `steps` exist for ablations: each turns off a part of the design."""

from dataclasses import dataclass

from auditflow.results.trail import MAX_ROUNDS, Junior

JUNIORS: tuple[Junior, ...] = ("compliance", "forensic")
STEPS_PER_ROUND = 16
FEWEST_STEPS, MOST_STEPS = 4, 100  # the forensic auditor needs three tools and its report


@dataclass(frozen=True, kw_only=True)
class TeamConfig:
    steps: int = STEPS_PER_ROUND  # for each junior in each round
    rounds: int = MAX_ROUNDS
    juniors: tuple[Junior, ...] = JUNIORS
    checkers: bool = True  # False withholds check_rule and the weighings of ties
    gates: bool = True  # False admits every step and every well-formed report
    fusion: bool = True  # False takes the opinion of the first junior who has one
    takeover: bool = True  # False leaves a failed model's round without a report

    def __post_init__(self) -> None:
        if self.steps < FEWEST_STEPS:
            raise ValueError(f"{self.steps} steps are too few to reach a report")
