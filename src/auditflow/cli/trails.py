"""A finding's trail, step by step, for the terminal."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from rich.console import Console

from auditflow.cli.listings import print_decision, print_indented, print_reviews, title
from auditflow.report import phrases
from auditflow.report.terminal import styled
from auditflow.results import Finding
from auditflow.results.evidence import FactView
from auditflow.results.trail import Step
from auditflow.rules.wording import readable
from auditflow.xbrl.amounts import grouped

if TYPE_CHECKING:
    from auditflow.store import StoredFinding

_MAX_ITEMS = 12  # of one list; the JSON has them all
_SHORT = 60  # characters


def print_trail(stored: "StoredFinding", console: Console) -> None:
    finding = stored.finding
    console.print(styled(f"{title(stored.filing)} (run {stored.run})", "bold"))
    console.print(styled(f"{finding.rule}  {finding.verdict}  {finding.id}"))
    console.print(styled(finding.message))
    if not stored.standing:
        console.print(styled("A later audit of this filing no longer finds it.", "yellow"))
    heading = None
    for step in finding.trail:
        if heading != (heading := f"{step.role.capitalize()}, round {step.round}"):
            console.print()
            console.print(styled(heading, "bold"))
        _print_step(step, finding, console)
    console.print()
    for opinion in finding.auditors:
        console.print(styled(f"{opinion.role.capitalize()}: {opinion.verdict}. {opinion.summary}"))
    console.print(styled(f"Senior: {phrases.fused(finding)}."))
    if stored.reviews:
        console.print()
        print_reviews(stored.reviews, console)
        print_decision(finding, console)


def _print_step(step: Step, finding: Finding, console: Console) -> None:
    cited = any(step.id in opinion.cites for opinion in finding.auditors)
    case = finding.case.model_dump(mode="json", exclude_defaults=True)
    asked = "this case" if step.arguments == case else _inline(step.arguments)
    print_indented(console, f"{step.id}  {step.tool}({asked}){'  [cited]' * cited}", 0, "cyan")
    if step.error:
        print_indented(console, f"refused: {step.error}", 4, "red")
    for indent, line in _lines(step.result or {}, 4):
        print_indented(console, line, indent)


def _lines(fields: Mapping[str, Any], indent: int) -> Iterator[tuple[int, str]]:
    """An observation's short fields on one line, and the others below them."""
    shown = {k: v for k, v in fields.items() if k != "case" and v not in (None, [], {})}
    long = {name: value for name, value in shown.items() if _is_long(value)}
    if short := {name: value for name, value in shown.items() if name not in long}:
        yield indent, _inline(short)
    for name, value in long.items():
        if isinstance(value, list):
            if name != "items":
                yield indent, f"{name}:"
            yield from ((indent, f"- {_inline(item)}") for item in value[:_MAX_ITEMS])
            if len(value) > _MAX_ITEMS:
                yield indent, f"- and {len(value) - _MAX_ITEMS} more"
        elif isinstance(value, dict) and not _is_fact(value) and any(map(_is_long, value.values())):
            yield indent, f"{name}:"
            yield from _lines(value, indent + 2)
        else:
            yield indent, f"{name}: {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if _is_fact(value):
        about = (value["concept"], *value["dimensions"].values(), phrases.period(value["period"]))
        amount = grouped(value["value"]) if value["value"] else readable(value["text"] or "nil")
        return f"#{value['fact']} {', '.join(about)} = {amount}"
    if {"source", "target"} <= value.keys():
        weight = f", weight {value['weight']}" if value.get("weight") else ""
        return f"{value['source']} > {value['target']}{weight}"
    if value.keys() == {"weight", "fact"} and _is_fact(value["fact"]):
        return f"{value['weight']} x {_inline(value['fact'])}"
    return ", ".join(
        f"{name}: ({_inline(item)})" if isinstance(item, dict) else f"{name}: {_inline(item)}"
        for name, item in value.items()
        if item is not None
    )


def _is_fact(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == FactView.model_fields.keys()


def _is_long(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_is_long, value))
    return isinstance(value, dict) or (isinstance(value, str) and len(value) > _SHORT)
