"""Looking up figures."""

from collections.abc import Sequence

from auditflow.agents.questions.evidence import evidence_on, keys_of
from auditflow.agents.questions.periods import quarters_in, report_end
from auditflow.agents.questions.plan import Plan
from auditflow.agents.questions.reading import Reading
from auditflow.agents.questions.subject import Subject, figures_meant, latest_first
from auditflow.agents.questions.unchecked import listed
from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.errors import UsageError
from auditflow.rules.wording import name_fact, quoted
from auditflow.xbrl.amounts import EXACT, grouped
from auditflow.xbrl.values import Fact

_MAX_SAID = 6  # figures in the answer's own words; all are cited
_STANDINGS = {
    "finding": "part of a finding",
    "observation": "part of an observation",
    "tied": "tied",
    "untied": "not tied",
}


def plan_value(env: Environment, reading: Reading, subject: Subject) -> Plan:
    meant = figures_meant(env, reading, subject)
    # Of a statement, the latest column is meant, and not each line's latest figure.
    is_by_line = reading.lines or reading.when.years
    lines = grouped_by(meant, lambda fact: fact.concept if is_by_line else None).values()
    figures = [fact for line in lines for fact in _in_period(env, reading, line)]
    if not figures:
        periods = [str(fact.period).replace("/", " to ") for fact in latest_first(subject.facts)]
        others = f"; it has: {listed(periods)}" if periods else ""
        raise UsageError(
            f"the filing has no such figure{' for that period' * bool(periods)}{others}"
        )
    evidence, plan, keys = evidence_on(env), Plan(asked=figures), keys_of(figures)
    plan.add([each for each in evidence.failures if each.blamed & keys])
    plan.checks += [check for fact in figures for check in evidence.ties.get(fact.id, ())]
    labels = {name_fact(env, fact) for fact in figures}
    which = {f: f", tagged {f.concept}," * (len(labels) < len(figures)) for f in figures}
    if figures[_MAX_SAID:]:
        plan.said.append(f"{len(figures):,} figures fit the question.")
    else:
        plan.said += [
            f"{name_fact(env, f)}{which[f]} is {with_unit(f)} ({_STANDINGS[evidence.standing(f)]})."
            for f in figures
        ]
    plan.said += _not_given(env, reading, subject, figures)
    return plan


def with_unit(fact: Fact) -> str:
    if fact.unit == "pure":
        return f"{grouped(fact.amount)}, or {grouped(EXACT.multiply(fact.amount, 100))}%"
    return f"{grouped(fact.amount)} {(fact.unit or '').replace('/shares', ' a share')}".strip()


def _in_period(env: Environment, reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    """A year means the whole of it where that is given. No year means the latest."""
    when = reading.when
    if not when.years:
        ends = {fact.period.end for fact in facts if fact.period.end}
        last = report_end(env) if report_end(env) in ends else max(ends, default=None)
        return [fact for fact in facts if fact.period.end == last]
    whole = [] if when.length else [f for f in facts if quarters_in(f.period.days) == 4]
    return [f for f in facts if not whole or f in whole or f.period.is_instant]


def _not_given(
    env: Environment, reading: Reading, subject: Subject, figures: Sequence[Fact]
) -> list[str]:
    when, said = reading.when, list(subject.gaps)
    if lacking := [c for c in subject.concepts if all(f.concept != c for f in figures)]:
        said.append(f"No figure is given then for {listed([quoted(env, c) for c in lacking])}.")
    for year in when.years:
        alone = when._replace(years=(year,))
        if not any(alone.includes(env, fact.period) for fact in figures):
            said.append(f"No figure is given for {year}.")
    lengths = {quarters_in(fact.period.days) for fact in figures if fact.period.start}
    is_whole_year = when.years and not (when.length or when.quarter or when.is_to_date)
    if is_whole_year and lengths and 4 not in lengths:
        said.append("The filing does not give the whole year.")
    if (
        reading.lines
        and not (reading.members or reading.axes)
        and any(f.dimensions for f in figures)
    ):
        said.append("A line with no total is given by its members.")
    return said
