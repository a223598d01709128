"""The check is exact: it admits a step if and only if brute force finds a completion after it."""

import itertools

import pytest

from auditflow.verification.viability import certify

TOOLS = "abcd"
STEPS = [*TOOLS, None, "report"]


def succeeds(missing, steps):
    """Whether the steps end in their only report, with every missing tool run before it."""
    return steps[-1] == "report" and "report" not in steps[:-1] and set(missing) <= set(steps)


@pytest.mark.parametrize("budget", range(7))
def test_it_refuses_no_viable_step_and_admits_no_dead_end(budget):
    verdicts = set()
    for count, step in itertools.product(range(len(TOOLS) + 1), STEPS):
        missing = TOOLS[:count]
        endings = (rest for n in range(budget) for rest in itertools.product(STEPS, repeat=n))
        viable = any(succeeds(missing, (step, *rest)) for rest in endings)
        certificate = certify(missing, budget, step)
        assert (certificate is not None) == viable
        if certificate:
            assert succeeds(missing, (step, *certificate.plan))
            assert len(certificate.plan) <= certificate.steps_left == budget - 1
        verdicts.add(viable)
    assert verdicts == ({True, False} if budget else {False})
