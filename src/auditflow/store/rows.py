"""Splitting a result's JSON into rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import sqlalchemy as sa

from auditflow.results.problems import company_of, importance
from auditflow.store import tables
from auditflow.store.columns import storable
from auditflow.store.evidence import concept_name, evidence_of
from auditflow.store.words import StatementLabels, searchable

Json: TypeAlias = Mapping[str, Any]
Row: TypeAlias = dict[str, Any]

RESULT = "result"  # the document that holds a result, less its findings
LAYOUTS = "layouts"  # and the one that holds its statements, which are no part of its JSON
WORKPAPER = "workpaper"  # nor are its ticked tables
STEP_FIELDS = ("id", "role", "round", "tool", "arguments", "result", "error")
SERIALS_PER_RUN = 10**7


def serial_of(run: int, position: int) -> int:
    return run * SERIALS_PER_RUN - position


def is_unchecked(rule: Json) -> bool:
    return bool(rule["reason"]) and rule["status"] != "not_applicable"


def filing_row(filing: Json) -> Row:
    derived = {"company": company_of(filing["cik"]), "name": (filing["entity"] or "").casefold()}
    return _row(tables.filings, filing, **derived)


def rows_of(run: int, result: Json, layouts: Iterable[Json]) -> dict[sa.Table, list[Row]]:
    """The rows of every table but `runs`, in the order that foreign keys need."""
    rows: dict[sa.Table, list[Row]] = defaultdict(list)
    content = {name: value for name, value in result.items() if name != "findings"}
    rows[tables.documents].append({"run": run, "name": RESULT, "content": content})
    for rule in result["rules"]:
        rows[tables.rule_results].append(_row(tables.rule_results, rule, run=run, standing=True))
    serials, labels = {}, StatementLabels(layouts)
    for position, finding in enumerate(result["findings"]):
        serials[finding["id"]] = serial = serial_of(run, position)
        rows[tables.findings].append(_finding(finding, result["filing"], run, serial, labels))
        for table, parts in _parts(finding).items():
            rows[table] += [part | {"finding": serial} for part in parts]
    for position, cause in enumerate(result["causes"], 1):
        place = {"run": run, "position": position, "cause_group": cause["group"]}
        rows[tables.causes].append(_row(tables.causes, cause, **place))
        resolved = {serials[id] for id in cause["resolves"] if id in serials}
        rows[tables.resolutions] += [{"finding": s, "cause": position} for s in sorted(resolved)]
    for table, items in (
        (tables.observations, map(_observation, result["observations"])),
        (tables.statements, result["coverage"]["statements"] if result["coverage"] else ()),
        (tables.earlier_sources, result["previous"]),
    ):
        rows[table] = [_row(table, item, run=run, position=n) for n, item in enumerate(items, 1)]
    return rows


def _observation(observation: Json) -> Row:
    masses = observation["masses"]
    probability = round(masses["violation"] + masses["unknown"] / 2, 4)
    return {**observation, "rule_number": observation["case"]["rule"], "probability": probability}


def members_of(dimensions: Mapping[str, str] | None, labels: Mapping[str, str]) -> str | None:
    named = (labels.get(member, member) for member in (dimensions or {}).values())
    return ", ".join(label.removesuffix(" [Member]") for label in named) or None


def _finding(finding: Json, filing: Json, run: int, serial: int, labels: StatementLabels) -> Row:
    members, focus = members_of(finding["dimensions"], finding["labels"]), finding["focus"] or {}
    searched = [
        finding[name] for name in ("id", "rule", "concept", "label", "statement", "message")
    ]
    focus_members = members_of(focus.get("dimensions"), finding["labels"])
    searched += [members, filing["entity"], filing["cik"], focus.get("label"), focus_members]
    return _row(
        tables.findings,
        finding,
        serial=serial,
        run=run,
        standing=True,
        company=company_of(filing["cik"]),
        # Indexed, so cut to a length that PostgreSQL takes.
        form=filing["form"] and filing["form"][:200].upper(),
        period_end=filing["period_end"] and filing["period_end"][:200],
        rule_number=finding["case"]["rule"],
        concept_name=finding["concept"] and concept_name(finding["concept"]),
        members=members,
        focus_members=focus_members,
        importance=importance(finding["verdict"], finding["severity"], finding["impact"]),
        words=searchable([*searched, *labels.of(finding)]),
    )


def _parts(finding: Json) -> dict[sa.Table, list[Row]]:
    content = {name: value for name, value in finding.items() if name != "trail"}
    return {
        tables.finding_documents: [{"content": content}],
        tables.reports: [_row(tables.reports, r, **r["masses"]) for r in finding["auditors"]],
        tables.steps: [_step(step, n) for n, step in enumerate(finding["trail"], 1)],
        tables.evidence: [row | {"position": n} for n, row in enumerate(evidence_of(finding), 1)],
    }


def _step(step: Json, position: int) -> Row:
    rest = {
        name: value
        for name, value in step.items()
        if name not in STEP_FIELDS or (isinstance(value, str) and storable(value) != value)
    }
    return _row(tables.steps, step, position=position, rest=rest or None)


def _row(table: sa.Table, fields: Json, /, **derived: Any) -> Row:
    return {name: fields.get(name) for name in table.columns.keys()} | derived  # noqa: SIM118
