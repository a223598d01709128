"""The verifier is general: these workflows are a till's, and know nothing of auditing."""

from decimal import Decimal
from operator import ge, ne

import pytest

from auditflow.solver.constraints import SolverTimeoutError
from auditflow.solver.dependencies import Dependency
from auditflow.verification.schemas import Action, Predicate, Schema
from auditflow.verification.workflow import conflicts

GIVEN = {"currency": "USD", "closed": "closed"}
COUNT = Schema(effects=("cash",))
NOTE = Schema()
CLOSE = Schema(preconditions=(Predicate("exclusion", ("till", "closed"), "it is closed", ne),))
PAY = Schema(
    reads=("payee",),
    invariants=(
        Predicate("coupling", ("{step}.currency", "currency"), "{0} is not {1}"),
        Predicate("domain", ("cash", "{step}.amount"), "{0} is less than {1}", ge, numeric=True),
    ),
)


def workflow(cash="100", amount="80", currency="USD"):
    return [
        Action("count", COUNT, {"cash": Decimal(cash)}),
        Action("chat", NOTE, {"weather": "fine"}),
        Action("choose", NOTE, {"payee": "Acme"}),
        Action("pay", PAY, {"{step}.amount": Decimal(amount), "{step}.currency": currency}),
        Action("close", CLOSE, {"till": "closed"}),
    ]


def verify(actions):
    return list(conflicts(GIVEN, actions, lambda action: {"cash": Decimal("100.0")}, seconds=60))


def test_a_sound_workflow_has_no_conflict():
    assert verify(workflow()) == []


def test_a_conflict_has_its_slice_its_minimal_core_and_its_path():
    [conflict] = verify(workflow(amount="100.000000000000000000001"))
    assert (conflict.cause, conflict.failure) == ("count", "pay")
    assert conflict.slice == ["given", "count", "choose", "pay"]
    assert [str(constraint) for constraint in conflict.core] == [
        "count: claim cash = 100",
        "pay: claim pay.amount = 100.000000000000000000001",
        "pay: domain on cash and pay.amount",
    ]
    assert conflict.path == [("count", "pay", Dependency.DATA)]


def test_a_claim_is_held_against_the_executor():
    [conflict] = verify(workflow(cash="500"))
    assert (conflict.failure, conflict.core[-1].kind) == ("count", "effect")
    assert (conflict.values(), conflict.core[-1].value) == ([500], 100)


def test_each_conflict_is_found_with_the_earlier_ones_set_aside():
    again = Action("close again", CLOSE, {"till": "closed"})
    found = verify([*workflow(amount="101", currency="EUR"), again])
    assert [conflict.core[-1].kind for conflict in found] == ["coupling", "domain", "exclusion"]
    assert found[0].path == [("given", "pay", Dependency.COUPLING)]
    assert found[2].path == [("close", "close again", Dependency.EXCLUSION)]


def test_it_stops_at_the_first_inconsistency():
    actions = iter(workflow(currency="EUR"))
    assert next(conflicts(GIVEN, actions)).failure == "pay"
    assert [action.id for action in actions] == ["close"]


def test_no_time_is_no_answer():
    with pytest.raises(SolverTimeoutError):
        next(conflicts(GIVEN, workflow(), seconds=0))
