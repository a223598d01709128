"""The HTML report: one file that has no script and loads nothing."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from auditflow.report import figures, phrases, relationships, signing
from auditflow.report.edits import listed_repairs
from auditflow.report.exhibit import Exhibit, exhibit, layout_of, overview, ticks
from auditflow.report.focus import shown
from auditflow.report.terminal import safe
from auditflow.report.ticking import tick
from auditflow.results import AuditResult, Cause, CauseGroup, Finding
from auditflow.results.focus import REPORTED_ELSEWHERE
from auditflow.results.problems import folded
from auditflow.rules.catalog import is_tie


class ShownFinding(NamedTuple):
    """A finding, with what is shown beside it."""

    finding: Finding
    title: str  # its rule's
    exhibit: Exhibit | None
    group: CauseGroup | None
    causes: list[Cause]  # best first

    def shortened(self) -> "ShownFinding":
        return self._replace(exhibit=self.exhibit and self.exhibit.excerpt)


def entry(result: AuditResult, finding: Finding) -> ShownFinding:
    finding = shown(finding)
    title = next((r.title for r in result.rules if r.rule == finding.case.rule), finding.rule)
    group = next((g for g in result.cause_groups if finding.id in g.findings), None)
    causes = phrases.causes_of(result, finding)
    layout = layout_of(finding, result.layouts)
    likeliest = causes[0] if causes and not causes[0].tied else None
    marked = exhibit(layout, finding, likeliest) if layout else None
    return ShownFinding(finding, title, marked, group, causes)


def render_report(result: AuditResult) -> str:
    problems = [[entry(result, f).shortened() for f in found] for found in folded(result.findings)]
    entries = [(number, e) for number, problem in enumerate(problems, 1) for e in problem]
    ticked = tick(result, [(number, e.finding) for number, e in entries])
    appendix = {} if ticked else _appendix(result, entries)
    anchors = {role: f"statement-{n}" for n, role in enumerate(appendix)}
    template = templates("auditflow.report").get_template("report.html")
    return template.render(
        result=result,
        problems=problems,
        repairs=listed_repairs(result),
        numbers={e.finding.id: number for number, e in entries},
        ticked=ticked,
        appendix=appendix,
        anchors=ticked.anchors if ticked else anchors,
    )


def _appendix(
    result: AuditResult, entries: Sequence[tuple[int, ShownFinding]]
) -> dict[str, Exhibit]:
    """In full, the statements of which a finding shows only a part."""
    whole = {}
    for layout in result.layouts:
        own = [
            (number, e.finding, e.exhibit.is_shortened)
            for number, e in entries
            if e.exhibit and e.exhibit.layout is layout
        ]
        if any(is_shortened for _, _, is_shortened in own):
            whole[layout.role] = overview(layout, [item[:2] for item in own])
    return whole


@cache
def templates(*packages: str) -> jinja2.Environment:
    loaders = [
        jinja2.PackageLoader(p, folder) for p in packages for folder in ("templates", "static")
    ]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        figures=figures,
        phrases=phrases,
        ticks=ticks,
        relationships=relationships,
        signing=signing,
        shown=shown,
        folded=folded,
        is_tie=is_tie,
        REPORTED_ELSEWHERE=REPORTED_ELSEWHERE,
    )
    environment.filters.update(
        amount=figures.amount,
        factor=figures.factor,
        day=figures.day,
        period=figures.period,
        unit=figures.unit,
        sentence=phrases.sentence,
        remedy=str,  # the review app words these for a browser
        counted=phrases.count,
        grouped=lambda number: f"{number:,}",
        as_json=lambda value: json.dumps(value, ensure_ascii=False),
    )
    return environment


def _printable(value: Any) -> Any:
    if isinstance(value, str) and not isinstance(value, Markup):
        return safe(value)
    return "" if value is None else value
