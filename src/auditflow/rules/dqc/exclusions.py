"""A shape of assertion: lines that a total, by its definition, leaves out."""

from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.paths import Paths, below
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import CALCULATION, concepts


class Excludes(NamedTuple):
    """A row for `Rule.table`: some lines must not add into some totals, in any role."""

    number: int
    totals: str
    lines: str
    why: str  # goes on from `On "Title", "Line" (us-gaap:Line) adds into "Total" (us-gaap:Total), `
    only_first: bool = False  # of several lines at fault

    def subjects(self, env: Environment) -> list[Paths]:
        parts = below(env.graph, CALCULATION, concepts(self.totals))
        return [parts] if parts else []

    def test(self, env: Environment, parts: Paths) -> Conditions:
        found = [parts[line] for line in concepts(self.lines) if line in parts]
        if not found:
            yield require(True, next(iter(parts.values()))[0].source)
        for path in found[:1] if self.only_first else found:
            condition = fail(
                path[-1].target,
                'On "{title}", {subject:line} ({subject}) adds into {total:line} ({total}), '
                + self.why,
                total=path[0].source,
                title=env.statement(path[0].role).title,
            )
            yield condition.at(path[0].role).citing(path)
