"""A finding's trail, step by step, for the terminal."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.table import Table

from auditflow.cli.listings import print_reviews, title
from auditflow.report import phrases
from auditflow.report.terminal import styled
from auditflow.results import Finding
from auditflow.tools.base import FactView
from auditflow.tools.trail import Step
from auditflow.xbrl.amounts import grouped

if TYPE_CHECKING:
    from auditflow.store import StoredFinding

_LISTED = 12  # items of one list; the JSON has them all


def print_trail(stored: "StoredFinding", console: Console) -> None:
    finding = stored.finding
    console.print(styled(title(stored.filing), "bold") + styled(f"  run {stored.run}", "dim"))
    console.print(styled(f"{finding.rule}  {finding.verdict}  {finding.id}"))
    console.print(styled(finding.message))
    if not stored.standing:
        console.print(styled("A later audit of this filing no longer finds it.", "yellow"))
    heading = None
    for step in finding.trail:
        if heading != (heading := f"{step.role.capitalize()}, round {step.round}"):
            console.print()
            console.print(styled(heading, "bold"))
        console.print(_step(step, finding))
    console.print()
    for opinion in finding.auditors:
        console.print(styled(f"{opinion.role.capitalize()}: {opinion.verdict}. {opinion.summary}"))
    fused = f"{finding.fused_verdict}; trust {finding.trust:.2f}, conflict {finding.conflict:.2f}"
    console.print(styled(f"Senior: {fused}."))
    if stored.reviews:
        console.print()
        print_reviews(stored.reviews, console)


def _step(step: Step, finding: Finding) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(min_width=4, no_wrap=True)
    grid.add_column(overflow="fold")
    cited = any(step.id in opinion.cites for opinion in finding.auditors)
    case = finding.case.model_dump(mode="json", exclude_defaults=True)
    asked = "this case" if step.arguments == case else _inline(step.arguments)
    call = styled(step.tool, "cyan") + styled(f"({asked})") + styled("  cited" * cited, "green")
    grid.add_row(styled(step.id), call)
    if step.error:
        grid.add_row("", styled(f"  refused: {step.error}", "red"))
    for line in _lines(step.result or {}, "  "):
        grid.add_row("", styled(line, "dim"))
    return grid


def _lines(fields: Mapping[str, Any], indent: str) -> Iterator[str]:
    """An observation's plain fields on one line, and what is nested below them."""
    shown = {k: v for k, v in fields.items() if k != "case" and v not in (None, [], {})}
    nested = {name: value for name, value in shown.items() if _is_nested(value)}
    if plain := {name: value for name, value in shown.items() if name not in nested}:
        yield indent + _inline(plain)
    for name, value in nested.items():
        if isinstance(value, list):
            yield from (f"{indent}- {_inline(item)}" for item in value[:_LISTED])
            if len(value) > _LISTED:
                yield f"{indent}  and {len(value) - _LISTED} more"
        elif _is_fact(value) or not any(map(_is_nested, value.values())):
            yield f"{indent}{name}: {_inline(value)}"
        else:
            yield f"{indent}{name}:"
            yield from _lines(value, indent + "  ")


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if _is_fact(value):
        about = (value["concept"], *value["dimensions"].values(), phrases.period(value["period"]))
        amount = grouped(value["value"]) if value["value"] else value["text"] or "nil"
        return f"#{value['fact']} {', '.join(about)} = {amount}"
    if value.keys() == {"weight", "fact"} and _is_fact(value["fact"]):
        return f"{value['weight']} x {_inline(value['fact'])}"
    return ", ".join(
        f"{name}: ({_inline(item)})" if isinstance(item, dict) else f"{name}: {_inline(item)}"
        for name, item in value.items()
        if item is not None
    )


def _is_fact(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == FactView.model_fields.keys()


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_is_nested, value)))
