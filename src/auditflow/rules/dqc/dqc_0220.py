from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import ALL

RULE = dqc_rule(
    "0220",
    "The statement table in a note",
    kind="structure",
    idle="no note has a table",
    relies_on=("roles",),
)

_TABLE = "us-gaap:StatementTable"


@RULE.assertion(10748)
def notes_have_their_own_tables(env: Environment) -> Conditions:
    """A note must not use us-gaap:StatementTable, except in a role of text blocks whose title has
    "(Tables)"."""
    for cube in env.note_cubes:
        note = env.statement(cube.role)
        condition = require(
            cube.table != _TABLE,
            cube.table,
            'The note "{title}" uses {subject:concept}, which is for the financial statements. '
            "Replace it with FASB's table for the note's topic, such as "
            "us-gaap:DebtInstrumentTable for debt, or with an extension named for what it holds.",
            title=note.title,
        ).at(cube.role)
        if condition.fails:
            condition.citing(env.graph.parents(ALL, _TABLE, cube.role))
        yield condition.excused_if("(Tables)" in note.definition, "the role holds text blocks")
