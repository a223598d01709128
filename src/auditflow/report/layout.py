"""Laying out the statements that have findings, from the filing's presentation."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from auditflow.environment import Environment
from auditflow.report.focus import shown
from auditflow.report.headings import rows_above
from auditflow.results import Finding
from auditflow.results.decisions import is_observation
from auditflow.results.from_presentation import layout_citing
from auditflow.results.layout import Layout, Row
from auditflow.xbrl.values import PRESENTATION

MAX_ROWS = 250


def lay_out(env: Environment, findings: Sequence[Finding]) -> list[Layout]:
    by_role: dict[str, list[Finding]] = {}
    for finding in map(shown, filterfalse(is_observation, findings)):
        presented = (r for r in roles_of(finding) if env.graph.network(PRESENTATION, r))
        if role := next(presented, None):
            by_role.setdefault(role, []).append(finding)
    roles = [statement.role for statement in env.statements if statement.role in by_role]
    return [_layout(env, role, by_role[role]) for role in roles]


def roles_of(finding: Finding) -> list[str]:
    """The statements in which a finding may be shown, best first."""
    return [*filter(None, [finding.statement_role]), *(arc.statement for arc in finding.path)]


def _layout(env: Environment, role: str, findings: list[Finding]) -> Layout:
    cited = {id for finding in findings for id in _cited(finding)}
    whole = layout_citing(env, role, cited)
    kept = _shortened(whole.rows, cited, {finding.concept for finding in findings})
    return whole.model_copy(update={"rows": kept, "omitted": len(whole.rows) - len(kept)})


def _cited(finding: Finding) -> Iterator[int]:
    if finding.fact is not None:
        yield finding.fact
    yield from evidence_of(finding)


def evidence_of(finding: Finding) -> list[int]:
    """The facts, besides its own, that a finding's arithmetic and message use."""
    sums = finding.arithmetic
    operands = [*(part.fact for part in sums.parts), sums.total] if sums else []
    ids = dict.fromkeys(fact.fact for fact in (*operands, *finding.related))
    return [id for id in ids if id != finding.fact]


def _shortened(rows: list[Row], cited: set[int], concepts: set[str | None]) -> list[Row]:
    """Keeps the cited rows with their headings, then the rows nearest to the top."""
    if len(rows) <= MAX_ROWS:
        return rows
    kept, unseen = set(range(MAX_ROWS // 2)), set(concepts)
    for position, (row, above) in enumerate(zip(rows, rows_above(rows), strict=True)):
        if any(cell.fact in cited for cell in row.cells) or unseen.intersection(row.names):
            kept.update((*above, position))
            unseen.difference_update(row.names)
    return [rows[position] for position in sorted(kept)]
