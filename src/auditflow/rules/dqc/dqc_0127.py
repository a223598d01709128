from collections.abc import Sequence

from auditflow.environment import Environment
from auditflow.environment.cover import report_period
from auditflow.environment.paths import below
from auditflow.environment.relation import added, sum_of
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Condition, Conditions, fail, require
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import PRESENTATION, Fact, Period, local_name

RULE = dqc_rule(
    "0127",
    "Statement lines whose values the statement cannot show",
    kind="structure",
    idle="the filing has no face statement",
    relies_on=("statements", "period"),
)

_OTHER_ENTITIES = ("LegalEntityAxis", "EquityMethodInvestmentNonconsolidatedInvesteeAxis")


def _tables(env: Environment, statement: Statement) -> list[Cube]:
    return [cube for cube in env.face_cubes if cube.role == statement.role]


def _current(env: Environment, concept: str) -> list[Fact]:
    if not (facts := env.facts_of(concept)):
        return []
    period = report_period(env)
    current = (period, Period(None, period.end))
    return [fact for fact in facts if fact.period in current]


def _numbers(facts: Sequence[Fact]) -> list[Fact]:
    """Empty if they come to nothing, as an elimination and its two sides do."""
    numbers = [fact for fact in facts if fact.value is not None]
    return numbers if sum_of(added(numbers)) else []


def _unseen(
    env: Environment, statement: Statement, facts: list[Fact], entities: Sequence[str], text: str
) -> Condition:
    concept = facts[0].concept
    axes = [{local_name(axis) for axis in fact.axes} for fact in facts]
    condition = fail(
        concept,
        '"{title}" has the line {subject:line}, but ' + text + " If the statement has no such "
        "line, remove {subject} from its presentation.",
        title=statement.title,
        axes=sorted({axis for fact in facts for axis in fact.axes}),
        members=sorted({member for _, member in facts[0].dimensions}),
        value=facts[0],
    )
    condition.at(statement.role).citing([env.shown(statement.role)[concept]], facts)
    is_elsewhere = any(all(axis in used for used in axes) for axis in entities)
    return condition.unless(is_elsewhere, "its values are those of other entities")


@RULE.assertion(9591)
def line_without_a_table(env: Environment) -> Conditions:
    """On a face statement with no table, an amount must not have only dimensional values in the
    current period, unless they add up to zero or are all on the axis of legal entities, of
    consolidated entities or of equity method investees."""
    for statement in env.face_statements:
        if not _tables(env, statement):
            yield from _or_pass(statement, _only_dimensional(env, statement))


def _only_dimensional(env: Environment, statement: Statement) -> Conditions:
    arcs = env.graph.network(PRESENTATION, statement.role)
    for line in filter(env.is_monetary, dict.fromkeys(arc.target for arc in arcs)):
        facts = _current(env, line)
        if all(fact.dimensions for fact in facts) and (numbers := _numbers(facts)):
            yield _unseen(
                env,
                statement,
                numbers,
                (*_OTHER_ENTITIES, "ConsolidatedEntitiesAxis"),
                "it has no table, and the line's current values all have dimensions, such as "
                "{value} on {members:label}. Tag the line's value with no dimension, or give the "
                "statement a table with the axis that it needs: {axes:concept}.",
            )


@RULE.assertion(9592)
def line_outside_its_table(env: Environment) -> Conditions:
    """An amount that is presented under a face statement's table, and has current values, must have
    some fact in that table, unless the values add up to zero or are all on the axis of legal
    entities or of equity method investees."""
    for statement in env.face_statements:
        if tables := _tables(env, statement):
            yield from _or_pass(statement, _not_held(env, statement, tables))


def _not_held(env: Environment, statement: Statement, tables: list[Cube]) -> Conditions:
    lines = below(env.graph, PRESENTATION, [cube.table for cube in tables], statement.role)
    for line in filter(env.is_monetary, lines):
        if any(cube.holds(fact) for fact in env.facts_of(line) for cube in tables):
            continue
        if numbers := _numbers(_current(env, line)):
            if not any(line in cube.primary_items for cube in tables):
                text = "the table's definition lacks it. Add it to the table's line items."
            elif all(fact.dimensions for fact in numbers):
                text = (
                    "its table admits none of the line's values, such as {value} on "
                    "{members:label}. Tag the line's value with no dimension, or give the table "
                    "the members that it needs of {axes:concept}."
                )
            else:
                text = "its table admits no fact without dimensions. Give each axis a default."
            yield _unseen(env, statement, numbers, _OTHER_ENTITIES, text)


def _or_pass(statement: Statement, faults: Conditions) -> Conditions:
    """One passing check stands for all the lines of a sound statement."""
    found = list(faults)
    yield from found
    if not any(condition.fails for condition in found):
        yield require(True, None).at(statement.role)
