"""Facts reported more than once."""

from decimal import Decimal
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from support.draft import YEAR

from auditflow.environment import duplicates
from auditflow.environment.duplicates import agree, conflict, distinct
from auditflow.xbrl.values import INF, Fact, Period


def facts(pairs):
    return [
        Fact(id, "ex:A", Period(None, None), value=value and Decimal(value), decimals=decimals)
        for id, (value, decimals) in enumerate(pairs)
    ]


def test_duplicates_agree_when_their_intervals_overlap(draft):
    axis = "StatementClassOfStockAxis"
    draft.fact("Revenues", 20_000_000, YEAR, decimals=-3)
    draft.fact("Revenues", 12_450_000, YEAR, {axis: "ex:AMember"}, -3)
    draft.fact("Revenues", 7_550_000, YEAR, {axis: "ex:BMember"}, -3)
    draft.fact("Revenues", 12_500_000, YEAR, {axis: "ex:AMember"}, -5)
    draft.cube("Income", ["Revenues"], {axis: ["ex:AMember", "ex:BMember"]})
    result = draft.audit("0117")
    assert (result.findings, result.rules[0].checked) == ([], 1)
    assert not [warning for warning in result.warnings if "duplicates" in warning]


VALUES = st.none() | st.integers(-30, 30).map(lambda number: str(5 * number))


@given(st.lists(st.tuples(VALUES, st.sampled_from([INF, 0, -1, -2])), max_size=8).map(facts))
def test_the_quick_answers_are_those_of_comparing_every_pair(reported):
    kept = []
    for fact in sorted(reported, key=lambda fact: -fact.decimals):
        if not any(agree(fact, other) for other in kept):
            kept.append(fact)
    assert distinct(reported) == kept
    numbers = [fact for fact in reported if fact.value is not None]
    pair = conflict(reported)
    assert (pair is None) == all(agree(*each) for each in combinations(numbers, 2))
    assert pair is None or not agree(*pair)


def test_the_work_grows_with_the_number_of_duplicates(monkeypatch):
    calls = []
    for name in ("interval", "rounded"):
        real = getattr(duplicates, name)
        monkeypatch.setattr(duplicates, name, lambda *a, real=real: calls.append(a) or real(*a))
    assert len(distinct(facts((str(1000 * n), -(n % 3)) for n in range(1000)))) == 1000
    assert conflict(facts((str(n), -6) for n in range(1000))) is None
    assert len(calls) < 20_000
