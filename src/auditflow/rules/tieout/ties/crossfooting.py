"""Totals across members, and across periods."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.environment.periods import Runs, lines_over_time
from auditflow.environment.relation import added
from auditflow.environment.tables import Table, column_of, homes, tables
from auditflow.rules.kit import Conditions
from auditflow.rules.tieout.breakdowns import Breakdowns
from auditflow.rules.tieout.family import structural, tie_rule
from auditflow.rules.tieout.sums import Sum, conditions
from auditflow.xbrl.values import local_name

RULE = tie_rule(
    "TIE-CROSSFOOTING", "Cross-footing", idle="no line is given both in total and in parts"
)

MEMBERS = structural(
    "members", -2.0, "The table gives the line by member, though such breakdowns are often partial."
)
SEVERAL_AXES = structural("several_axes", -0.5, "The parts are on more than one axis.")
INFERRED = structural("inferred", -0.5, "The members' hierarchy does not declare this grouping.")
EVERY_MEMBER = structural("every_member", 0.5, "Every member of the table has a value.")
EQUITY = structural("equity", 1.0, "The components of equity make up its total.")
PERIODS = structural("periods", 0.0, "The shorter periods make up the longer one.")

_EQUITY_AXES = ("StatementEquityComponentsAxis", "ComponentsOfEquityAxis")
_MAX_PERIODS = 4


@RULE.assertion(1)
def members_add_up(env: Environment) -> Conditions:
    """A line's members must add up to its total, on any axis, where the breakdown is whole."""
    sums = (found for table in tables(env).values() for found in _by_member(env, table))
    return conditions(env, sums, "{reported}, which is {gap} than its members' sum of {computed}.")


@RULE.assertion(2)
def periods_add_up(env: Environment) -> Conditions:
    """Consecutive periods must add up to the period that they span."""
    text = "{reported}, which is {gap} than its shorter periods' sum of {computed}."
    return conditions(env, _by_period(env), text)


def _by_member(env: Environment, table: Table) -> Iterator[Sum]:
    breakdowns = Breakdowns(env, table)
    for row in breakdowns.rows:
        for pattern, total, parts, axis, is_inferred in breakdowns.of(row):
            is_equity = local_name(axis or "") in _EQUITY_AXES
            # The first of an axis's members is its domain.
            is_whole = axis is not None and len(parts) >= len(table.members.get(axis, ())) - 1
            indicators = (
                MEMBERS,
                None if axis else SEVERAL_AXES,
                INFERRED if is_inferred else None,
                EVERY_MEMBER if is_whole else None,
                EQUITY if is_equity else None,
            )
            members = frozenset(p for part in parts if row[part].value for p in part) - set(total)
            terms = added(row[part] for part in parts)
            yield Sum(row[total], terms, table, pattern, members, indicators, axis=axis)


def _by_period(env: Environment) -> Iterator[Sum]:
    for line in lines_over_time(env):
        if line[2:] and (table := homes(env).get(line[0].id)):
            runs = Runs(list({column_of(f): f for f in reversed(line)}.values()), _MAX_PERIODS)
            for total in line:
                for run in runs.spanning(total.period)[:_MAX_PERIODS]:
                    periods = frozenset(fact.period for fact in run)
                    yield Sum(
                        total, added(run), table, "periods", periods, (PERIODS,), is_in_table=False
                    )
