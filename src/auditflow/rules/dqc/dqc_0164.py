from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.locations import BALANCE_SHEET, INCOME, OTHER_INCOME, Location
from auditflow.rules.dqc.names import BEFORE_INVESTEES, PRETAX_INCOME, TAX, TOTAL_EQUITY
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0164",
    "Location axes on statements and totals",
    kind="structure",
    idle="the filing has neither a location axis nor a statement with a table",
    relies_on=("statements",),
)

_AXES = frozenset((*BALANCE_SHEET, *INCOME, *OTHER_INCOME))
_STOCK_COMPENSATION = "us-gaap:AllocatedShareBasedCompensationExpense"
_BALANCES = concepts(
    f"""Assets AssetsCurrent AssetsNoncurrent Liabilities LiabilitiesCurrent LiabilitiesNoncurrent
    LiabilitiesAndStockholdersEquity StockholdersEquity {TOTAL_EQUITY}"""
)
_RESULTS = concepts(
    f"""Revenues CostOfRevenue GrossProfit OperatingExpenses OperatingCostsAndExpenses
    OtherOperatingIncomeExpenseNet OperatingIncomeLoss NonoperatingIncomeExpense
    OtherNonoperatingIncomeExpense {BEFORE_INVESTEES} {PRETAX_INCOME} {TAX} ProfitLoss NetIncomeLoss
    IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest"""
)


@RULE.assertion(10086)
def statements_have_no_locations(env: Environment) -> Conditions:
    """The table of a face statement must not have a location axis, unless share-based compensation
    is the one concept on it."""
    for cube in env.face_cubes:
        if _AXES.isdisjoint(cube.axes):
            yield require(True, None).at(cube.role)
        for axis in sorted(_AXES.intersection(cube.axes)):
            facts = [fact for fact in env.facts_on(axis) if cube.holds(fact)]
            wrong = [fact for fact in facts if fact.concept != _STOCK_COMPENSATION]
            yield require(
                facts and not wrong,
                wrong[0] if wrong else axis,
                '"{title}" has {axis}, which is for a note to say which line includes an amount. '
                "Remove the axis from the statement"
                + ", and tag {lines:label} with a concept for each line" * bool(wrong)
                + ".",
                title=env.statement(cube.role).title,
                axis=axis,
                lines=list(dict.fromkeys(fact.concept for fact in wrong)),
            ).at(cube.role, axis)


@RULE.assertion(10087)
def balances_have_no_location(env: Environment) -> Conditions:
    """A total of assets, liabilities or equity must not be on the balance sheet location axis."""
    return _no_totals(env, BALANCE_SHEET, _BALANCES)


@RULE.assertion(10088)
def results_have_no_location(env: Environment) -> Conditions:
    """A main line of the income statement, such as revenues or net income, must not be on the
    income statement location axis."""
    return _no_totals(env, INCOME, _RESULTS)


def _no_totals(env: Environment, location: Location, totals: tuple[str, ...]) -> Conditions:
    for axis in location:
        wrong = [fact for fact in env.facts_on(axis) if fact.concept in totals]
        for fact in wrong or env.facts_on(axis)[:1]:
            yield require(
                not wrong,
                fact,
                "{reported} on {member:label} of {axis}, but {total} is one of the statement's own "
                "totals. Tag the amount with the concept of the item that the line includes, or "
                "remove the axis.",
                member=fact.member(axis),
                axis=axis,
                total=fact.concept,
            ).at(axis=axis)
