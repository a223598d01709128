from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.face import amounts_on_face
from auditflow.rules.dqc.locations import BALANCE_SHEET, INCOME, OTHER_INCOME, lines_on
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0237",
    "A location that no statement has",
    kind="structure",
    idle="no fact is on a location axis of the 2026 taxonomy",
    relies_on=("statements",),
)


class _Shown(NamedTuple):
    number: int
    axis: str
    statement: str

    def subjects(self, env: Environment) -> list[tuple[str, Fact]]:
        lines = lines_on(env, self.axis, nils=False)
        return list(lines.items()) if env.financial_statements else []

    def test(self, env: Environment, located: tuple[str, Fact]) -> Conditions:
        line, fact = located
        yield require(
            line in amounts_on_face(env),
            fact,
            '{reported} at the location "{line}", but no statement has an amount with that '
            "concept. On {axis}, give the name of the concept that the {statement} uses for the "
            "line.",
            line=line,
            axis=self.axis,
            statement=self.statement,
        ).at(axis=self.axis)


RULE.table(
    """Each member of a location axis of the 2026 taxonomy must name a monetary concept that a
    statement presents.""",
    _Shown(10934, BALANCE_SHEET.new, "balance sheet"),
    _Shown(10935, INCOME.new, "income statement"),
    _Shown(10936, OTHER_INCOME.new, "statement of comprehensive income"),
    since=2026,
)
