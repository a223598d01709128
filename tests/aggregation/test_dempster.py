from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from auditflow.aggregation.dempster import VACUOUS, Mass, combine

VIOLATION, CONSISTENT = frozenset("v"), frozenset("c")
EITHER = VIOLATION | CONSISTENT

# Two cuts of the unit interval, so that the corners (certainty, ignorance) come up too.
masses = st.lists(st.integers(0, 1000), min_size=2, max_size=2).map(
    lambda cuts: Mass(min(cuts) / 1000, (max(cuts) - min(cuts)) / 1000)
)


def parts(mass):
    return mass.violation, mass.consistent, mass.unknown


def close(mass):
    return pytest.approx(parts(mass), abs=1e-9)


@given(masses, masses)
def test_the_result_is_a_mass_function(one, other):
    fusion = combine(one, other)
    assert min(parts(fusion.mass)) >= 0
    assert sum(parts(fusion.mass)) == pytest.approx(1)
    assert 0 <= fusion.conflict <= 1
    assert fusion.trust == pytest.approx(1 - fusion.mass.unknown)


@given(masses, masses)
def test_it_is_the_normalised_product_over_intersecting_sets(one, other):
    sets = (VIOLATION, CONSISTENT, EITHER)
    joint = dict.fromkeys((*sets, frozenset()), 0.0)
    for (a, x), (b, y) in product(*(zip(sets, parts(m), strict=True) for m in (one, other))):
        joint[a & b] += x * y
    conflict, fusion = joint[frozenset()], combine(one, other)
    assume(conflict < 1)
    assert fusion.conflict == pytest.approx(conflict, abs=1e-9)
    assert [joint[s] / (1 - conflict) for s in sets] == close(fusion.mass)


@given(masses, masses)
def test_it_is_commutative(one, other):
    assert parts(combine(one, other).mass) == close(combine(other, one).mass)
    assert combine(one, other).conflict == pytest.approx(combine(other, one).conflict)


@given(masses, masses, masses)
def test_it_is_associative_short_of_total_conflict(a, b, c):
    left, right = combine(a, b), combine(b, c)
    first, second = combine(left.mass, c), combine(a, right.mass)
    assume(all(fusion.conflict < 1 for fusion in (left, right, first, second)))
    assert parts(first.mass) == close(second.mass)


@given(masses)
def test_an_abstention_changes_nothing(mass):
    fusion = combine(mass, VACUOUS)
    assert parts(fusion.mass) == close(mass)
    assert fusion.conflict == 0


@given(masses, masses)
def test_it_favours_neither_verdict(one, other):
    def swapped(mass):
        return Mass(mass.consistent, mass.violation)

    assert parts(combine(swapped(one), swapped(other)).mass) == close(
        swapped(combine(one, other).mass)
    )


@given(masses, st.floats(0, 0.999))
def test_support_for_a_verdict_never_weakens_it(mass, support):
    fused = combine(mass, Mass(violation=support)).mass
    assert fused.violation >= mass.violation - 1e-9
    assert fused.consistent <= mass.consistent + 1e-9
    assert fused.unknown <= mass.unknown + 1e-9


def test_total_conflict_leaves_everything_unknown():
    fusion = combine(Mass(violation=1), Mass(consistent=1))
    assert (fusion.mass, fusion.conflict, fusion.trust) == (VACUOUS, 1, 0)
    assert (fusion.mass.verdict, fusion.mass.probability) == ("undecided", 0.5)


def test_trust_stays_high_under_strong_disagreement():
    fusion = combine(Mass(violation=0.95), Mass(consistent=0.9))
    assert fusion.conflict == pytest.approx(0.855)
    assert fusion.trust == pytest.approx(1 - 0.005 / 0.145)
    assert fusion.mass.probability == pytest.approx((0.095 + 0.0025) / 0.145)


@pytest.mark.parametrize("beliefs", [(-0.1, 0.5), (0.6, 0.6), (float("nan"), 0), (0, float("nan"))])
def test_other_numbers_are_no_mass_function(beliefs):
    with pytest.raises(ValueError, match="not a mass function"):
        Mass(*beliefs)
