from auditflow.environment import Environment
from auditflow.environment.gaps import gaps
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.holdings import IDENTIFIER
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0210",
    "An interest rate without its holding",
    kind="structure",
    idle="no schedule of investments has an interest rate, or the taxonomy is older than 2023",
)

_TABLES = concepts("ScheduleOfInvestmentsTable InvestmentsSoldNotYetPurchasedTable")
_RATES = concepts(
    "InvestmentInterestRate InvestmentBasisSpreadVariableRate InvestmentInterestRateFloor"
)


@RULE.assertion(10734, since=2023)
def rate_is_identified(env: Environment) -> Conditions:
    """In a schedule of investments, other than a parenthetical, an interest rate, spread or floor
    that has any dimension must have the investment identifier axis. Applies from the 2023
    taxonomy."""
    if not (rates := [fact for name in _RATES for fact in env.numbers_of(name)]):
        return
    cubes = [
        cube
        for cube in env.cubes
        if cube.table in _TABLES and "parenthetical" not in env.statement(cube.role).name
    ]
    first: dict[tuple[object, ...], Fact] = {}  # one finding for each context
    for fact in rates:
        if any(cube.holds(fact) for cube in cubes):
            first.setdefault((fact.period, fact.dimensions, fact.unit, fact.entity), fact)
    if first:
        yield require(True, None)
    for fact in first.values():
        if fact.dimensions and IDENTIFIER not in fact.axes:
            yield fail(
                fact,
                "{reported} on {axes:label}, but a rate in a schedule of investments belongs to "
                "one holding. Identify it on {identifier:concept} instead.",
                axes=list(fact.axes),
                identifier=IDENTIFIER,
            )
    if missing := gaps(env, "tables"):  # matters only to a filing that has such rates
        raise UndecidedError(missing[0])
