from decimal import Decimal, localcontext

import pytest

from auditflow.environment.footing import excess, foots, gap, rounding_allowance
from auditflow.environment.relation import Relation, added
from auditflow.xbrl.values import Fact, Period


def relation(total, comparison, *parts):
    """Of facts in thousands."""
    first, *others = (
        Fact(id, f"Line{id}", Period(None, None), value=Decimal(value), decimals=-3)
        for id, value in enumerate((total, *parts))
    )
    return Relation("identity", first, comparison, added(others))


def test_each_fact_allows_half_a_step():
    assert rounding_allowance(relation(9000, "=", 4000, 4000)) == 1500
    assert foots(relation(9000, "=", 4000, 4000))
    assert not foots(relation(10_000, "=", 4000, 4000))


@pytest.mark.parametrize(("comparison", "expected"), [("=", 5000), (">=", 5000), ("<=", 0)])
def test_only_the_wrong_side_of_an_inequality_is_an_excess(comparison, expected):
    short = relation(3000, comparison, 8000)
    assert (gap(short), excess(short), foots(short)) == (-5000, expected, False)


def test_footing_is_exact_whatever_the_decimal_context():
    with localcontext(prec=2):
        assert gap(relation(123_457_000, "=", 1000)) == 123_456_000
        assert rounding_allowance(relation(0, "=", *[0] * 24)) == 12_500
