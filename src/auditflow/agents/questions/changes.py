"""What changed: the movements of the lines, and the figures that earlier filings gave otherwise."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from auditflow.agents.questions.evidence import evidence_on, facts_in, keys_of, touches
from auditflow.agents.questions.periods import quarters_in, report_end
from auditflow.agents.questions.plan import Pair, Plan
from auditflow.agents.questions.reading import Reading
from auditflow.agents.questions.subject import Subject, least_divided, printed_in
from auditflow.agents.questions.unchecked import listed
from auditflow.agents.questions.values import with_unit
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.facts import grouped_by
from auditflow.environment.history import line_of
from auditflow.errors import UsageError
from auditflow.rules.model import Check
from auditflow.rules.wording import name_fact
from auditflow.xbrl.amounts import distance, grouped
from auditflow.xbrl.values import Fact, Period

_HISTORY = "TIE-HISTORY"
_MAIN = 6  # movements of each statement and pair of periods
_MAX_SAID = 4
_SAME_LENGTH = 10  # days; a quarter may have a fourteenth week


def plan_changes(env: Environment, reading: Reading, subject: Subject) -> Plan:
    plan = Plan(pairs=list(_movements(env, reading, subject)), said=list(subject.gaps))
    if not plan.pairs and not env.history.filings:
        raise UsageError("the filing has no two periods to compare for that; add --previous")
    plan.asked = [pair.fact for pair in plan.pairs]
    plan.said += _compared(env, reading, plan.pairs)
    keys = keys_of([*plan.asked, *(pair.earlier for pair in plan.pairs if not pair.filing)])
    _add_revisions(env, subject, plan)
    plan.add([each for each in evidence_on(env).failures if each.blamed & keys])
    return plan


def _movements(env: Environment, reading: Reading, subject: Subject) -> Iterator[Pair]:
    if reading.lines or reading.members or reading.axes:
        yield from _pairs(env, reading, None, least_divided(subject.facts))
        return
    seen: set[str] = set()
    for role in reading.statements or [statement.role for statement in env.face_statements]:
        printed = [f for f in printed_in(env, [role]) if env.is_monetary(f.concept)]
        facts = least_divided([fact for fact in printed if fact.concept not in seen])
        seen.update(fact.concept for fact in facts)
        moved = (p for p in _pairs(env, reading, env.statement(role).title, facts) if _size(p))
        groups: dict[object, list[Pair]] = {}
        for pair in moved:
            groups.setdefault((pair.fact.period, pair.earlier.period), []).append(pair)
        for pairs in sorted(groups.values(), key=len, reverse=True):
            yield from sorted(pairs, key=_size, reverse=True)[:_MAIN]


def _size(pair: Pair) -> Decimal:
    return distance(pair.fact.amount, pair.earlier.amount)


def _pairs(
    env: Environment, reading: Reading, title: str | None, facts: Sequence[Fact]
) -> Iterator[Pair]:
    when = reading.when
    is_base = bool(when.years) and not when.back and (reading.since or bool(when.years[1:]))
    for line in grouped_by(facts, line_of).values():
        for fact in _current(env, reading, line, is_base):
            own = [Pair(title, fact, other) for other in line]
            pairs = [p for p in (*own, *_filed(env, title, fact)) if _is_comparable(p)]
            pairs.sort(key=_lag)
            if is_base:
                base = when._replace(years=when.years[:1])
                in_year = (p for p in pairs if base.includes(env, p.earlier.period))
                yield from sorted(in_year, key=lambda pair: _lag(pair) % 4 != 0)[:1]
            else:
                wanted = [pair for pair in pairs if _lag(pair) == when.back]
                yield from (wanted or [pair for pair in pairs if not pair.filing])[:1]


def _current(env: Environment, reading: Reading, line: Sequence[Fact], is_base: bool) -> list[Fact]:
    """The later figure: the quarter for "last quarter", the longest period for "last year"."""
    when = reading.when
    if when.back or (is_base and not when.years[1:]) or not when.years:
        length = when._replace(years=(), month=None, day=None)
        length = length._replace(quarter=None, length=None) if when.back else length
        facts = [
            f for f in line if f.period.end == report_end(env) and length.includes(env, f.period)
        ]
    else:
        later = when._replace(years=when.years[-1:])
        facts = [fact for fact in line if fact.period.end and later.includes(env, fact.period)]
        last = max((fact.period.end for fact in facts if fact.period.end), default=None)
        facts = [fact for fact in facts if fact.period.end == last]
    facts.sort(key=lambda fact: fact.period.days)
    if when.back == 1:
        return facts[:1]
    return facts[-1:] if when.years and not when.quarter else facts


def _filed(env: Environment, title: str | None, fact: Fact) -> Iterator[Pair]:
    """Only amounts: a stock split would pass for a movement in shares or in amounts per share."""
    line = line_of(fact)
    for period in env.history.periods_of(line) if env.is_monetary(fact.concept) else ():
        latest = env.history.of(line, period)[0]
        yield Pair(title, fact, latest.fact, latest.filing)


def _is_comparable(pair: Pair) -> bool:
    """As long, and over before the later one starts."""
    later, earlier = pair.fact.period, pair.earlier.period
    first = later.start or later.end
    is_before = bool(first and earlier.end and earlier.end < first)
    return is_before and abs(later.days - earlier.days) <= _SAME_LENGTH


def _lag(pair: Pair) -> int:
    later, earlier = pair.fact.period.end, pair.earlier.period.end
    assert later and earlier
    return quarters_in((later - earlier).days)


def _compared(env: Environment, reading: Reading, pairs: Sequence[Pair]) -> list[str]:
    def dates(period: Period) -> str:
        return str(period).replace("/", " to ")

    if not pairs:
        return ["There are no two periods to compare for that."]
    if reading.lines and not pairs[_MAX_SAID:]:
        said = [
            f"{name_fact(env, p.fact)} is {with_unit(p.fact)}, against "
            f"{grouped(p.earlier.amount)} for {dates(p.earlier.period)}."
            for p in pairs
        ]
    else:
        periods = (f"{dates(p.fact.period)} with {dates(p.earlier.period)}" for p in pairs)
        said = [f"Compared: {'; '.join(dict.fromkeys(periods))}."]
    back = reading.when.back
    if back and (others := [pair for pair in pairs if _lag(pair) != back]):
        which = listed([pair.statement or name_fact(env, pair.fact) for pair in others])
        said.append(
            f"The filing's own comparatives stand in where no like figure of a "
            f"{'quarter' if back == 1 else 'year'} before is at hand: {which}."
        )
    return said


def _add_revisions(env: Environment, subject: Subject, plan: Plan) -> None:
    plan.rules.append(_HISTORY)
    if not env.history.filings:
        plan.said.append(
            "Revisions of earlier filings were not checked; give those with --previous."
        )
        return
    evidence, keys = evidence_on(env), keys_of(subject.facts)

    def is_meant(check: Check) -> bool:
        return check.case.rule == _HISTORY and touches(check, keys)

    holding = list(filter(is_meant, evidence.holding))
    failures = [each for each in evidence.failures if any(map(is_meant, each.checks))]
    plan.checks += holding
    plan.add(failures)
    changed = [c for each in failures for c in each.checks if is_meant(c) and c.relation]
    end = report_end(env)
    past = keys_of(f for f in subject.facts if f.period.end and f.period.end < end)
    same = keys_of(fact for check in holding for fact in facts_in(check)) & past
    revised = {aspects(f): f for check in changed for f in facts_in(check) if aspects(f) in past}
    same -= revised.keys()
    names = listed([name_fact(env, fact) for fact in revised.values()])
    plan.said.append(
        f"Figures for earlier periods: {len(same):,} as filed before, "
        f"{len(past) - len(same) - len(revised):,} not compared, {len(revised):,} revised"
        + (f": {names}." if revised else ".")
    )
    plan.asked += revised.values()
