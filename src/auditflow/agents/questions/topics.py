"""Questions about one kind of tie: which figures it should reach, and which it did."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from auditflow.agents.questions.evidence import evidence_on, facts_in, keys_of, touches
from auditflow.agents.questions.periods import report_end
from auditflow.agents.questions.plan import Plan
from auditflow.agents.questions.reading import Reading
from auditflow.agents.questions.subject import (
    Subject,
    closing_lines,
    has_members,
    in_time,
    latest_first,
    least_divided,
    printed_in,
)
from auditflow.agents.questions.unchecked import listed
from auditflow.agents.questions.vocabulary import Topic
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.facts import grouped_by
from auditflow.rules.model import Check
from auditflow.rules.tieout.ties import tested
from auditflow.rules.wording import name_fact, quoted
from auditflow.xbrl.values import Fact

_PAGE, _HISTORY = "TIE-PAGE", "TIE-HISTORY"


class _Tie(NamedTuple):
    codes: tuple[str, ...]
    due: Callable[[Environment, Reading, Sequence[Fact]], list[Fact]]  # what it should reach
    name: str
    reaches: Callable[[Reading, Check], list[Fact]]
    needs_history: bool = False


def add_topic(
    env: Environment, reading: Reading, subject: Subject, topic: Topic, plan: Plan
) -> None:
    facts = in_time(env, reading, subject.facts)
    if topic == "page":
        _add_page(env, reading, facts, plan)
        return
    tie, evidence = _TIES[topic], evidence_on(env)
    due = latest_first(tie.due(env, reading, facts))
    keys = keys_of(due)

    def reached(check: Check) -> list[Fact]:
        if not check.case.code.startswith(tie.codes):
            return []
        return [fact for fact in tie.reaches(reading, check) if aspects(fact) in keys]

    holding = [check for check in evidence.holding if reached(check)]
    failures = [each for each in evidence.failures if any(map(reached, each.checks))]
    plan.rules += [code.partition(".")[0] for code in tie.codes]
    plan.checks += holding
    # Another tie may have singled out one of these figures.
    singled_out = [
        each for each in evidence.failures if each.blamed & keys and len(each.blamed) == 1
    ]
    plan.add(failures + [each for each in singled_out if each.is_finding and each not in failures])
    plan.asked += due
    checks = [*holding, *(check for each in failures for check in each.checks)]
    tried = keys_of(fact for check in checks for fact in reached(check))
    missed = [name_fact(env, fact) for fact in due if aspects(fact) not in tried]
    if tried:
        plan.said.append(f"{tie.name}: tested for {len(tried):,} of {len(keys):,} figures.")
    if missed:
        plan.gaps.append(f"{tie.name}: not shown for {listed(missed)}.")
    having = {fact.concept for fact in due}
    if not due or not having.issuperset(subject.concepts):
        lines = listed([quoted(env, c) for c in subject.concepts if c not in having])
        plan.gaps.append(
            f"{tie.name}: the filing has nothing to test{f' for {lines}' * bool(lines)}."
        )
    if tie.needs_history and (missed or not due) and not env.history.filings:
        plan.gaps.append("No earlier filing was compared; give them with --previous.")


def _closing_balances(env: Environment, reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    """Not only those that were tried: the tie-out passes over a sum that it cannot explain."""
    checks = tested(env)["TIE-ROLLFORWARD"].checks
    tried = keys_of(check.relation.total for check in checks if check.relation)
    lines, end = closing_lines(env), report_end(env)
    closing = [
        f for f in facts if f.concept in lines and f.period.is_instant and "/" not in (f.unit or "")
    ]
    moving = {line: {f.period for f in printed_in(env, roles)} for line, roles in lines.items()}

    def has_opening(fact: Fact) -> bool:
        spans = {(p.start.toordinal() - 1, p.end) for p in moving[fact.concept] if p.start}
        days = (other.period.end for other in env.numbers_of(fact.concept, fact.dimensions))
        return any((day.toordinal(), fact.period.end) in spans for day in days if day)

    due = {
        *least_divided([f for f in closing if f.period.end == end]),
        *filter(has_opening, closing),
    }
    return [fact for fact in facts if aspects(fact) in tried or fact in due]


def _parts(env: Environment, reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    amounts = (fact for fact in facts if reading.lines or env.is_monetary(fact.concept))
    return least_divided([fact for fact in amounts if fact.dimensions and fact.amount])


def _periods_to_date(env: Environment, reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    """Amounts for which the filing also gives a shorter period with the same end."""
    if not reading.is_named:
        printed = set(printed_in(env, (statement.role for statement in env.face_statements)))
        facts = [fact for fact in facts if fact in printed]
    flows = [f for f in least_divided(facts) if f.period.start and env.is_monetary(f.concept)]
    lines = grouped_by(flows, lambda f: (f.concept, f.dimensions, f.unit, f.period.end))
    return [
        f for own in lines.values() for f in own if any(o.period.days < f.period.days for o in own)
    ]


def _comparatives(env: Environment, reading: Reading, facts: Sequence[Fact]) -> list[Fact]:
    end = report_end(env)
    return [fact for fact in facts if fact.period.end and fact.period.end < end]


def _total(reading: Reading, check: Check) -> list[Fact]:
    if check.relation and check.case.rule != _HISTORY:
        return [check.relation.total]
    return facts_in(check)


def _summed_across(reading: Reading, check: Check) -> list[Fact]:
    """A segment's products adding up to it does not show that the segments add up."""
    if not (relation := check.relation):
        return []
    whole = set(relation.total.dimensions)
    return [
        fact
        for fact in relation.facts
        if has_members(reading, fact._replace(dimensions=tuple(set(fact.dimensions) - whole)))
    ]


_TIES: dict[Topic, _Tie] = {
    "roll_forward": _Tie(
        ("TIE-ROLLFORWARD.",), _closing_balances, "Opening balance plus movements", _total
    ),
    "members": _Tie(("TIE-CROSSFOOTING.1",), _parts, "Parts against their total", _summed_across),
    "quarters": _Tie(
        ("TIE-CROSSFOOTING.2", "TIE-HISTORY.2"),
        _periods_to_date,
        "Quarters against the year to date",
        _total,
        needs_history=True,
    ),
    "earlier_filings": _Tie(
        ("TIE-HISTORY.",), _comparatives, "Against earlier filings", _total, needs_history=True
    ),
}


def _add_page(env: Environment, reading: Reading, facts: Sequence[Fact], plan: Plan) -> None:
    """The page passes by the table, not by the figure."""
    evidence, keys = evidence_on(env), keys_of(facts)
    homes = (env.statement_of(fact) for fact in facts if reading.is_named)
    roles = reading.statements or tuple(dict.fromkeys(home.role for home in homes if home))

    def is_meant(check: Check) -> bool:
        is_in = not reading.is_named or check.case.statement in roles or touches(check, keys)
        return check.case.rule == _PAGE and is_in

    holding = list(filter(is_meant, evidence.holding))
    failures = [each for each in evidence.failures if any(map(is_meant, each.checks))]
    plan.rules.append(_PAGE)
    plan.checks += holding
    plan.add(failures)
    read = {c.case.statement for c in (*holding, *(c for each in failures for c in each.checks))}
    if not env.is_inline:
        plan.gaps.append("The filing is an XML instance, which has no printed page.")
        return
    due = roles if reading.is_named else [statement.role for statement in env.main_statements]
    if unread := [env.statement(role).title for role in due if role not in read]:
        plan.gaps.append(f"No printed table was read for {listed(unread)}.")
    plan.said.append(
        "The page is compared with its tags for dates, signs, scales and untagged numbers. "
        "That does not show that a figure is right."
    )
