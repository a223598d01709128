"""Opening and closing balances, which no calculation can join."""

from collections.abc import Iterator, Sequence

from auditflow.agents.questions.columns import own_columns
from auditflow.environment import Environment
from auditflow.environment.footing import foots
from auditflow.environment.relation import Relation, added
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Fact


def unrolled_balances(env: Environment, role: str) -> Iterator[Fact]:
    """The closing balances that are not the opening one plus one of the column's totals."""
    shown = env.graph.network(PRESENTATION, role)
    closing = [a.target for a in shown if "periodend" in (a.preferred_label or "").lower()]
    balances = [f for c in dict.fromkeys(closing) if env.is_monetary(c) for f in env.numbers_of(c)]
    on_day: dict[tuple[object, ...], list[Fact]] = {}
    for fact in balances:
        day = fact.period.end.toordinal() if fact.period.end else None
        on_day.setdefault((day, fact.dimensions), []).append(fact)
    for (period, dimensions), facts in own_columns(env, role).items():
        if not (period.start and period.end):
            continue
        openings = on_day.get((period.start.toordinal() - 1, dimensions), ())
        for last in on_day.get((period.end.toordinal(), dimensions), ()):
            first = [f for f in openings if (f.concept, f.unit) == (last.concept, last.unit)]
            if first and not _rolls(env, role, first[0], last, facts):
                yield last


def _rolls(env: Environment, role: str, first: Fact, last: Fact, column: Sequence[Fact]) -> bool:
    """The effect of exchange rates may stand apart from the change in cash."""
    outermost = [
        fact
        for fact in column
        if fact.unit == last.unit and not env.graph.parents(CALCULATION, fact.concept, role)
    ]
    apart = [fact for fact in outermost if "ExchangeRate" in fact.concept]
    return any(
        foots(Relation("identity", last, "=", added([first, change, *further])))
        for change in outermost
        for further in ((), [fact for fact in apart if fact != change])
    )
