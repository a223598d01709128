"""The check is exact: it admits a step if and only if brute force finds a completion after it."""

import itertools
import random

import pytest

from auditflow.verification.viability import Move, Task, Witness

FACTS = "abcd"


def random_task(rng):
    def some(chance):
        return frozenset(fact for fact in FACTS if rng.random() < chance)

    moves = [Move(str(number), some(0.25), some(0.4), some(0.2)) for number in range(4)]
    return Task(moves, some(0.6))


def can_finish(task, state, budget):
    for length in range(budget + 1):
        for plan in itertools.product(task.moves, repeat=length):
            facts = set(state)
            for move in plan:
                if not move.needs <= facts:
                    break
                facts = (facts - move.takes) | move.gives
            else:
                if task.goal <= facts:
                    return True
    return False


@pytest.mark.parametrize("budget", range(5))
def test_it_refuses_no_viable_step_and_admits_no_dead_end(budget):
    rng, verdicts = random.Random(budget), set()
    for task in (random_task(rng) for _ in range(150)):
        start = task.certify(frozenset(), budget)
        assert (start is not None) == can_finish(task, frozenset(), budget)
        pending = [start] if start else []
        while pending:
            witness = pending.pop()
            assert task.holds(witness)
            for move in task.moves:
                after, left = (witness.state - move.takes) | move.gives, witness.budget - 1
                viable = move.needs <= witness.state and can_finish(task, after, left)
                admitted = task.admit(witness, move)
                assert (admitted is not None) == viable
                verdicts.add(viable)
                pending += [admitted] if admitted else []
    assert verdicts == ({True, False} if budget else {False})


def test_a_forged_witness_does_not_hold():
    check = Move("check", gives=frozenset("c"))
    report = Move("report", needs=frozenset("c"), gives=frozenset("r"))
    task, nothing = Task([check, report], "r"), frozenset()
    assert task.holds(Witness(nothing, 2, (check, report)))
    assert not task.holds(Witness(nothing, 1, (check, report)))
    assert not task.holds(Witness(nothing, 2, (report, check)))
    assert not task.holds(Witness(nothing, 2, (check,)))
