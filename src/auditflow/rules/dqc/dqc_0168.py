from auditflow.environment import Environment
from auditflow.environment.lists import standard_calculations
from auditflow.environment.paths import below, net_weights
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import EFFECTIVE_RATE, STATUTORY_TAX, TAX
from auditflow.rules.kit import Conditions, only, require
from auditflow.rules.kit.forms import ANNUAL
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import CALCULATION, Arc, gaap

RULE = dqc_rule(
    "0168",
    "Tax rate reconciliation",
    kind="structure",
    severities={10098: "error"},  # a wrong weight goes with a wrong sign
    idle="the filing has no tax rate reconciliation to check",
)

# Where the reconciliation starts and ends: in percentages, and in amounts.
_ENDS = (
    (
        10096,
        gaap("EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate"),
        EFFECTIVE_RATE,
    ),
    (10097, STATUTORY_TAX, TAX),
)


@RULE.assertion(forms=only(ANNUAL))
def reconciliation_is_calculated(env: Environment) -> Conditions:
    """An annual report that gives both the statutory and the effective tax, as rates or as amounts,
    must join them by a calculation in at least one of the two forms, unless it reports an extension
    named TaxReconciliationNotRequired."""
    paths = (below(env.graph, CALCULATION, [end]).get(start) for _, start, end in _ENDS)
    path = next(filter(None, paths), ())
    for number, start, end in _ENDS:
        for fact in env.facts_of(start, dimensions=()):
            if ends := env.aligned_facts(fact, end):
                condition = require(
                    path or env.has_flag("TaxReconciliationNotRequired"),
                    fact,
                    "{reported} with {subject.concept}, but no calculation leads from it to "
                    "{end:label}. Add the reconciliation's calculation, in percentages or in "
                    "amounts; or, if none has to be disclosed, say so with an extension named "
                    "TaxReconciliationNotRequired.",
                    end=end,
                )
                yield condition.numbered(number).citing(path, ends)


@RULE.assertion(10098, each=lambda env: env.graph.walk(CALCULATION, EFFECTIVE_RATE))
def weights_are_standard(env: Environment, arc: Arc) -> Conditions:
    """In any report, the standard lines of the calculation of the effective rate must have the
    weights that the taxonomy gives them."""
    total, part = arc.source, arc.target
    if not (env.is_standard(total) and env.is_standard(part)):
        return
    standard = standard_calculations(env)
    weights = {
        net_weights(standard, total, parent.role).get(part, ZERO)
        for parent in standard.parents(CALCULATION, part)
        if standard.children(CALCULATION, total, parent.role)
    }
    if len(weights) == 1 and (right := min(weights)):
        problem = f"US-GAAP gives it {right:+.0f}. Use that weight, and reverse its values' signs."
    else:
        problem = "US-GAAP does not make its concept, {part}, a part of that total. Retag the line."
    text = "{part:line} has a weight of {weight:+f} in {subject:line}, but " + problem
    condition = require(
        weights == {arc.weight}, total, text, part=part, weight=arc.weight.normalize()
    )
    path = below(standard, CALCULATION, [total]).get(part, ())
    yield condition.at(arc.role, detail=part).citing((*path, arc))
