"""DQC 0168: the tax rate reconciliation has a calculation, with the standard weights."""

from collections.abc import Iterator
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, UndecidedError, dqc
from auditflow.rules.structure.checks import as_far_as_possible, fault
from auditflow.rules.structure.lists import is_standard, standard_calculations
from auditflow.rules.structure.paths import below, net_weights
from auditflow.rules.structure.queries import form, undimensioned
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import CALCULATION, Arc

_WEIGHT = dqc("0168", 10098)
_RATE = "us-gaap:EffectiveIncomeTaxRateContinuingOperations"
# Where the reconciliation starts and ends: in percentages, and in amounts.
_RECONCILIATIONS = (
    (
        dqc("0168", 10096),
        "us-gaap:EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate",
        _RATE,
    ),
    (
        dqc("0168", 10097),
        "us-gaap:IncomeTaxReconciliationIncomeTaxExpenseBenefitAtFederalStatutoryIncomeTaxRate",
        "us-gaap:IncomeTaxExpenseBenefit",
    ),
)
_WAIVER = "TaxReconciliationNotRequired"


def sweep(env: Environment) -> Iterator[Check]:
    weights = (_weight(env, arc) for arc in env.graph.walk(CALCULATION, _RATE))
    return as_far_as_possible((_calculated(env), *weights))


def _calculated(env: Environment) -> Iterator[Check]:
    if form(env) not in ("10-K", "10-KT", "20-F", ""):
        return
    paths = (below(env.graph, CALCULATION, [end]).get(at) for _, at, end in _RECONCILIATIONS)
    path = next(filter(None, paths), ())
    for assertion, start, end in _RECONCILIATIONS:
        for fact in undimensioned(env, start):
            ends = [f for f in env.breakdown(fact, end) if not f.dimensions]
            if not ends:
                continue
            if path or any(f.concept.endswith(f":{_WAIVER}") for f in env.facts):
                yield assertion.check("consistent", fact, path=path, related=ends)
                continue
            if not form(env):
                raise UndecidedError("the filing has no dei:DocumentType to say if it is annual")
            problem = (
                f", but no calculation leads from it to {quoted(env, end)}. Add the "
                "reconciliation's calculation, in percentages or in amounts; or, if none has to "
                f"be disclosed, say so with an extension named {_WAIVER}."
            )
            yield fault(env, assertion, fact, problem, related=ends)


def _weight(env: Environment, arc: Arc) -> Iterator[Check]:
    total, part, role = arc.source, arc.target, arc.role
    if not (is_standard(env, total) and is_standard(env, part)):
        return
    standard = standard_calculations(env)
    weights = {
        net_weights(standard, total, parent.role).get(part, Decimal(0))
        for parent in standard.parents(CALCULATION, part)
        if standard.children(CALCULATION, total, parent.role)
    }
    path = (*below(standard, CALCULATION, [total]).get(part, ()), arc)
    if weights == {arc.weight}:
        yield _WEIGHT.check("consistent", total, statement=role, detail=part, path=path)
        return
    if len(weights) == 1 and (right := weights.pop()):
        problem = f"US-GAAP gives it {right:+.0f}. Use that weight, and reverse its values' signs"
    else:
        problem = "US-GAAP does not make it a part of that total. Check the line's concept"
    message = (
        f"{quoted(env, part, role)} has a weight of {arc.weight.normalize():+f} in "
        f"{quoted(env, total, role)}, but {problem}."
    )
    yield _WEIGHT.check("violation", total, message, statement=role, detail=part, path=path)


RULE = Rule(
    number="0168",
    title="Tax rate reconciliation",
    description=(
        "An annual report that gives both the statutory and the effective tax, as rates or as "
        "amounts, must join them by a calculation in at least one of the two forms, unless it "
        f"reports an extension named {_WAIVER}. In any report, the standard lines of the "
        "calculation of the effective rate must have the weights that the taxonomy gives them."
    ),
    sweep=sweep,
    idle="the filing has no tax rate reconciliation to check",
)
