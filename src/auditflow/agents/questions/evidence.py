"""What a whole audit knows of each figure: the ties that hold, and the checks that fail."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.duplicates import Aspects, aspects
from auditflow.results.question import Standing
from auditflow.rules.catalog import all_rules, find_rule, is_tie
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import sweep
from auditflow.rules.tieout.coverage import ties_by_fact
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.selection import cases_for_team
from auditflow.xbrl.values import Fact


class Failure(NamedTuple):
    """The checks that an audit reports as one finding, or as one observation."""

    lead: Check
    checks: list[Check]
    blamed: set[Aspects]  # the figure that is singled out, or else all of them

    @property
    def is_finding(self) -> bool:
        return not is_tie(self.lead.case.rule) or log_odds(self.lead.indicators) > 0

    @property
    def figures(self) -> set[Aspects]:
        return {aspects(fact) for check in self.checks for fact in facts_in(check)} | self.blamed


class Evidence(NamedTuple):
    failures: list[Failure]
    holding: list[Check]  # of the tie-out
    ties: dict[int, list[Check]]  # as in an audit's coverage
    in_findings: set[Aspects]
    in_observations: set[Aspects]

    def standing(self, fact: Fact) -> Standing:
        if aspects(fact) in self.in_findings:
            return "finding"
        if aspects(fact) in self.in_observations:
            return "observation"
        return "tied" if fact.id in self.ties else "untied"

    def is_in_doubt(self, fact: Fact) -> bool:
        """Whether each of its ties rests on a figure with a finding, and so proves nothing."""
        ties = self.ties.get(fact.id, ())
        return bool(ties) and all(touches(tie, self.in_findings) for tie in ties)


def evidence_on(env: Environment) -> Evidence:
    def gather() -> Evidence:
        sweeps = [sweep(env, rule) for rule in all_rules().values()]
        failures = list(_failures(env, cases_for_team(env, sweeps)))
        ties = (c for s in sweeps if s.rule.family.is_evidence for c in s.checks.values())
        return Evidence(
            failures,
            [check for check in ties if check.outcome == "consistent"],
            ties_by_fact(env, sweeps),
            {figure for each in failures if each.is_finding for figure in each.blamed},
            {figure for each in failures if not each.is_finding for figure in each.blamed},
        )

    return env.remember("evidence for questions", gather)


def facts_in(check: Check) -> list[Fact]:
    facts = [*(check.relation.facts if check.relation else ()), *filter(None, [check.fact])]
    # A change against an earlier filing stands for those that came with it, and so on the page.
    return facts + list(check.related if check.case.rule in ("TIE-HISTORY", "TIE-PAGE") else ())


def touches(check: Check, figures: set[Aspects]) -> bool:
    return any(aspects(fact) in figures for fact in facts_in(check))


def keys_of(facts: Iterable[Fact]) -> set[Aspects]:
    """A figure that is tagged twice is one figure."""
    return set(map(aspects, facts))


def _failures(env: Environment, standing_for: dict[Case, Check]) -> Iterator[Failure]:
    def swept(case: Case) -> Check:
        return sweep(env, find_rule(case.rule)).checks[case]

    groups: dict[Case, list[Check]] = {}
    for case, lead in standing_for.items():
        if lead.outcome == "violation":
            groups.setdefault(lead.case, []).append(swept(case))
    for case, checks in groups.items():
        focus = standing_for[case].focus
        blamed = [fact for check in checks for fact in facts_in(check)]
        if focus:
            with_it = (c.related for c in checks if c.case.rule in ("TIE-HISTORY", "TIE-PAGE"))
            blamed = [focus.fact, *(fact for related in with_it for fact in related)]
        yield Failure(swept(case), checks, keys_of(blamed))
