import itertools

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from auditflow.solver.constraints import ConstraintStore, SolverTimeoutError


def test_a_core_leaves_out_what_does_not_matter():
    store = ConstraintStore()
    cash, stock, assets = z3.Ints("cash stock assets", store.context)
    store.assume(stock == 20)
    store.add("cash", cash == 10)
    store.add("sign", assets >= 0)
    store.add("sum", assets == cash + stock)
    assert store.core() is None
    assert store.solution()[assets] == 30
    store.add("assets", assets == 31)
    assert store.core() == ["cash", "sum", "assets"]
    assert store.consistent(["cash", "assets"])


@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=9))
def test_a_core_conflicts_and_is_minimal(differences):
    store = ConstraintStore(seconds=60)
    x = z3.Ints("a b c d", store.context)
    for name, (left, right, gap) in enumerate(differences):
        store.add(name, x[left] - x[right] == gap)
    if (core := store.core()) is not None:
        assert not store.consistent(core)
        assert all(store.consistent(rest) for rest in itertools.combinations(core, len(core) - 1))
        assert store.consistent(range(core[-1]))


def test_a_time_out_is_not_an_answer():
    store = ConstraintStore(seconds=0.05)
    holes = [[z3.Bool(f"{p} in {h}", store.context) for h in range(14)] for p in range(15)]
    store.add("each has a hole", z3.And([z3.Or(row) for row in holes]))
    pairs = (p for column in zip(*holes, strict=True) for p in itertools.combinations(column, 2))
    store.add("none shares", z3.And([z3.Not(z3.And(pair)) for pair in pairs]))
    with pytest.raises(SolverTimeoutError):
        store.core()
