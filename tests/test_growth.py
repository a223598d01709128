"""An audit's work grows with its input. Work is counted in calls of our own functions."""

import cProfile
import pstats
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import growth
from support.draft import Draft

from auditflow.audit import load
from auditflow.environment import periods
from auditflow.rules.catalog import find_rule
from auditflow.rules.sweep import sweep


def work(folder, write, size, rules):
    """For each fact or finding. Other libraries' calls would drown what grows."""
    write(draft := Draft(folder), size)
    with cProfile.Profile() as profile:
        result = draft.audit(rules)
    stats = pstats.Stats(profile).stats
    calls = sum(row[1] for (file, _, _), row in stats.items() if "auditflow" in file)
    return calls / (len(draft.facts) + len(result.findings))


@pytest.mark.parametrize(
    ("write", "small", "large", "rules"),
    [
        (growth.findings_on_one_concept, 40, 200, "all"),
        (growth.conflicting_duplicates, 40, 200, "all"),
        (growth.many_members, 40, 200, "tieout"),
        (growth.many_lines, 40, 200, "tieout"),
        (growth.many_columns, 40, 200, "tieout"),
        (growth.every_span, 16, 30, "tieout"),
        (growth.every_span, 16, 30, "0084"),
        (partial(growth.every_span, wrong={(5, 5): 500}), 16, 30, "0084"),
    ],
)
def test_work_for_each_fact_stays_level(draft, tmp_path, write, small, large, rules):
    less, more = (work(tmp_path, write, size, rules) for size in (small, large))
    assert more < 1.3 * less


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_0084_fails_the_same_totals_without_trying_every_run(draft, tmp_path, monkeypatch, data):
    growth.every_span(draft := Draft(tmp_path), 7)
    changes = st.tuples(st.integers(4, 31), st.integers(-400, 400), st.sampled_from([0, -1, -2]))
    for number, error, decimals in data.draw(st.lists(changes, min_size=1, max_size=5)):
        name, value, context, extra = draft.facts[number]
        draft.facts[number] = name, value + error, context, extra | {"decimals": decimals}

    def failed(most):
        monkeypatch.setattr(periods, "_MAX_RUNS", most)
        checks = sweep(load(draft.write(), offline=True), find_rule("0084")).checks.values()
        return {check.fact for check in checks if check.outcome == "violation"}

    assert failed(0) == failed(1000)
