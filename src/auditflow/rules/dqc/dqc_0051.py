from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.environment.paths import Path
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import PRETAX_INCOME
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import CALCULATION, concepts

RULE = dqc_rule(
    "0051",
    "Tax deducted from income before tax",
    kind="structure",
    idle="the filing has no calculation of income before tax",
    relies_on=("calculations",),
)

_TAXES = concepts(
    """CurrentFederalStateAndLocalTaxExpenseBenefit CurrentFederalTaxExpenseBenefit
    CurrentForeignTaxExpenseBenefit CurrentIncomeTaxExpenseBenefit
    CurrentStateAndLocalTaxExpenseBenefit DeferredFederalIncomeTaxExpenseBenefit
    DeferredFederalStateAndLocalTaxExpenseBenefit DeferredForeignIncomeTaxExpenseBenefit
    DeferredIncomeTaxExpenseBenefit DeferredStateAndLocalIncomeTaxExpenseBenefit
    IncomeTaxExpenseBenefit OtherTaxExpenseBenefit"""
)
# Each total before tax, with its counterpart after tax.
_TOTALS = {
    7484: concepts("IncomeLossIncludingPortionAttributableToNoncontrollingInterest ProfitLoss"),
    7485: concepts("IncomeLossAttributableToParent NetIncomeLoss"),
    7486: concepts(
        f"""{PRETAX_INCOME}
        IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest"""
    ),
}


@RULE.assertion()
def tax_is_not_deducted(env: Environment) -> Conditions:
    """No calculation of a measure of income before tax may deduct income tax, directly or through
    a subtotal. It may add tax back."""
    for number, (total, after_tax) in _TOTALS.items():
        for role in dict.fromkeys(arc.role for arc in env.graph.children(CALCULATION, total)):
            if not (paths := list(_taxes_deducted(env, total, role))):
                yield require(True, total).numbered(number).at(role)
            for path in paths:
                condition = fail(
                    total,
                    'On "{title}", {tax:line} is deducted in {subject:line}, but {subject} is '
                    "income before tax. If the total is after tax, tag it as {after_tax}; if not, "
                    "take the tax out of its calculation.",
                    title=env.statement(role).title,
                    tax=path[-1].target,
                    after_tax=after_tax,
                )
                yield condition.numbered(number).at(role, detail=path[-1].target).citing(path)


def _taxes_deducted(env: Environment, total: str, role: str) -> Iterator[Path]:
    """A way to each, but not on to its parts."""
    waiting: list[tuple[Path, bool]] = [((), False)]
    seen = set()
    for path, is_deducted in waiting:
        line = path[-1].target if path else total
        if (line, is_deducted) in seen:
            continue
        seen.add((line, is_deducted))
        if is_deducted and line in _TAXES:
            yield path
        else:
            arcs = env.graph.children(CALCULATION, line, role)
            waiting += [((*path, arc), is_deducted != (arc.weight < 0)) for arc in arcs]
