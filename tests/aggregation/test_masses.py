from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.draft import BEFORE, NOW

from auditflow.aggregation import calibration
from auditflow.aggregation.calibration import Observed
from auditflow.aggregation.dempster import combine
from auditflow.aggregation.masses import PARAMETERS, Evidence, mass_of

shares = st.floats(0, 1)
evidence = st.builds(
    Evidence,
    violated=st.booleans(),
    from_checker=st.booleans(),
    clearance=shares,
    missing_parts=st.booleans(),
    conflicting_duplicates=st.booleans(),
    partly_read=st.booleans(),
    explained=st.just(False),
    corroboration=shares,
)


@given(evidence, evidence)
def test_a_failed_check_outweighs_an_innocent_explanation_and_the_conflict_shows(one, other):
    checker = mass_of(one._replace(violated=True, from_checker=True))
    fusion = combine(checker, mass_of(other._replace(violated=True, explained=True)))
    assert fusion.mass.verdict == "violation"
    assert fusion.conflict >= PARAMETERS.review_conflict


@given(evidence, evidence)
def test_the_checker_decides_where_the_gap_is_about_the_size_of_the_rounding(one, other):
    checker = one._replace(from_checker=True)
    forensic = other._replace(violated=not one.violated, from_checker=False, clearance=0)
    fusion = combine(mass_of(checker), mass_of(forensic))
    assert fusion.mass.verdict == mass_of(checker).verdict
    assert fusion.conflict >= PARAMETERS.review_conflict


@given(evidence, st.sampled_from(["missing_parts", "conflicting_duplicates", "partly_read"]))
def test_a_flaw_in_the_evidence_never_adds_belief(found, flaw):
    flawed, sound = (mass_of(found._replace(**{flaw: value})) for value in (True, False))
    assert flawed.committed <= sound.committed < 1


@pytest.mark.parametrize(("assets", "doubted"), [(900, True), (-400, False)])
def test_a_line_that_lacks_only_this_periods_value_calls_for_review(draft, assets, doubted):
    draft.calculation("BalanceSheet", "Assets", {"Cash": 1, "Land": 1 if doubted else -1})
    before = {"Cash": 300, "Land": 450, "Assets": 750 if doubted else -150}
    for period, values in {BEFORE: before, NOW: {"Cash": 400, "Assets": assets}}.items():
        for concept, value in values.items():
            draft.fact(concept, value, period)
    [finding] = draft.audit("0126").findings
    assert (finding.fused_verdict, finding.needs_review) == ("violation", doubted)
    assert ("untagged" in finding.auditors[1].summary) == doubted


def test_the_measures_on_a_worked_example():
    scored = [(0.9, True), (0.9, True), (0.6, True), (0.6, False), (0.2, False)]
    assert calibration.auroc(scored) == pytest.approx(5.5 / 6)
    assert calibration.auroc(scored[:2]) is None
    bins = calibration.reliability(scored)
    assert bins == [(0.2, 0, 1), (0.6, 0.5, 2), (0.9, 1, 2)]
    assert calibration.calibration_error(bins) == pytest.approx((0.2 + 0.2 + 0.2) / 5)
    assert calibration.accuracy_by_coverage(scored) == [(2, 1), (4, 0.75), (5, 0.6)]


def test_fitting_finds_the_rates_in_the_data():
    sound = Evidence(True, from_checker=True)
    flawed = sound._replace(conflicting_duplicates=True)
    cases = [Observed(sound, None, n < 95) for n in range(100)]
    cases += [Observed(flawed, None, n < 85) for n in range(100)]
    fitted = calibration.fit(cases, replace(PARAMETERS, checker=0.7, conflicting_duplicates=0))
    assert cases[0].probability(fitted) == pytest.approx(0.95, abs=0.011)
    assert cases[-1].probability(fitted) == pytest.approx(0.85, abs=0.011)
