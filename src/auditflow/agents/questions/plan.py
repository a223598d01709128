"""What answering a question takes, whatever its kind."""

from dataclasses import dataclass, field

from auditflow.agents.questions.evidence import Failure
from auditflow.environment.history import EarlierFiling
from auditflow.rules.model import Check
from auditflow.rules.tieout.selection import figures
from auditflow.xbrl.values import Fact


@dataclass(frozen=True)
class Pair:
    statement: str | None  # its title
    fact: Fact
    earlier: Fact
    filing: EarlierFiling | None = None  # of `earlier`, unless this filing gives it


@dataclass
class Plan:
    asked: list[Fact] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    said: list[str] = field(default_factory=list)  # sentences of the answer
    gaps: list[str] = field(default_factory=list)  # sentences that keep it from passing
    warnings: list[str] = field(default_factory=list)

    def add(self, failures: list[Failure]) -> None:
        """Those that none of the plan's checks reports already."""
        failed = [check for check in self.checks if check.outcome == "violation"]
        cases = {check.case for check in failed}
        sums = {figures(c.relation) for c in failed if c.relation and c.relation.terms}
        self.checks += [
            failure.lead
            for failure in failures
            if not any(
                c.case in cases or (c.relation and figures(c.relation) in sums)
                for c in failure.checks
            )
        ]
