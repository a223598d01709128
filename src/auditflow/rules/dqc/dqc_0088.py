from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, concepts

RULE = dqc_rule(
    "0088",
    "Operating lease expense in place of cost",
    kind="structure",
    idle="the filing has neither a calculation of lease cost nor a variable lease cost beside an "
    "operating lease expense",
)

_EXPENSE, _COST, _VARIABLE, _TOTAL = concepts(
    "OperatingLeaseExpense OperatingLeaseCost VariableLeaseCost LeaseCost"
)


@RULE.assertion(9372)
def cost_beside_variable_cost(env: Environment) -> Conditions:
    """A period that has an operating lease expense and a variable lease cost must have an operating
    lease cost too, with whatever dimensions."""
    for expense in env.facts_of(_EXPENSE):
        if variable := env.breakdown(expense, _VARIABLE):
            yield require(
                env.breakdown(expense, _COST),
                expense,
                "{reported} with {expense}, beside {variable:label}, but the period has no {cost}. "
                "If this amount is a component of lease cost, tag it as {cost}; otherwise tag that "
                "cost too.",
                expense=_EXPENSE,
                variable=_VARIABLE,
                cost=_COST,
            ).citing(related=variable[:1])


@RULE.assertion(10094)
def expense_not_in_lease_cost(env: Environment) -> Conditions:
    """The calculation of lease cost must not include operating lease expense."""
    if lines := below(env.graph, CALCULATION, [_TOTAL]):
        path = lines.get(_EXPENSE, ())
        yield require(
            not path,
            _EXPENSE,
            '{subject:concept} adds into {total:label} in "{title}". Tag that component as {cost}.',
            total=_TOTAL,
            title=lambda: env.statement(path[0].role).title,
            cost=_COST,
        ).citing(path)
