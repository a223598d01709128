"""`auditflow rules`."""

import json
from typing import Annotated, Literal

import typer

from auditflow.report.terminal import console, styled
from auditflow.results.severity import severity_of_rule
from auditflow.rules import catalog
from auditflow.rules.kit import Rule


def rules(
    rule: Annotated[
        str | None, typer.Argument(metavar="[RULE]", help="Describe this rule, such as 0118.")
    ] = None,
    format: Annotated[
        Literal["text", "json", "markdown"], typer.Option(help="How to write the result.")
    ] = "text",
) -> None:
    """List the rules that an audit checks, or describe one."""
    chosen = catalog.all_rules().values() if rule is None else [catalog.find_rule(rule)]
    views = [_view(each) for each in chosen]
    if format == "json":
        listing = {"version": catalog.version(), "rules": views, "unchecked": []}
        print(json.dumps(views[0] if rule else listing, indent=2))
    elif format == "markdown":
        print("| Rule | Group | Title | What it demands |\n|---|---|---|---|")
        for view in views:
            cells = (view[name] for name in ("rule", "family", "title", "description"))
            print("| " + " | ".join(" ".join(c.split()).replace("|", r"\|") for c in cells) + " |")
    elif rule:
        _describe(views[0])
    else:
        _list(views)


def _view(rule: Rule) -> dict[str, str]:
    return {
        "rule": rule.number,
        "title": rule.title,
        "family": _group(rule),
        "source": catalog.source(rule),
        "severity": _severity(rule),
        "description": rule.requirement,
        "not_applicable_when": rule.idle,
    }


def _severity(rule: Rule) -> str:
    """With the assertions that differ, such as `error; warning under 9878`."""
    usual = severity_of_rule(rule.number) or "error where a value is expected, otherwise warning"
    others = ", ".join(str(n) for n, severity in rule.severities.items() if severity != usual)
    return (
        f"{usual}; {'error' if usual == 'warning' else 'warning'} under {others}"
        if others
        else usual
    )


def _group(rule: Rule) -> str:
    """The listing's `family`, which divides the DQC's rules further."""
    if rule.package:
        return "plug-in"
    if rule.family.is_evidence or rule.family.is_validator:
        return rule.family.name
    if rule.number in catalog.CORE:
        return "core"
    return "structure" if rule.kind == "structure" else "arithmetic"


def _describe(view: dict[str, str]) -> None:
    out = console()
    out.print(styled(f"{view['rule']}  {view['title']}", "bold"))
    out.print(styled(f"{view['source']}, {view['family']}", "dim"), end="\n\n")
    out.print(styled(view["description"]), end="\n\n")
    out.print(styled(f"Severity: {view['severity']}."))
    out.print(styled(f"Not applicable when {view['not_applicable_when']}."))


def _list(views: list[dict[str, str]]) -> None:
    ties = [view for view in views if catalog.is_tie(view["rule"])]
    validity = [view for view in views if catalog.is_validator(view["rule"])]
    others = [view for view in views if view not in ties + validity]
    out = console()
    for group in (others, ties, validity):
        width = max(len(view["rule"]) for view in group)
        for view in group:
            out.print(styled(f"{view['rule']:{width}}  {view['family']:10}  {view['title']}"))
        out.print()
    counts = f"{len(others)} rules of {catalog.version()}, {len(ties)} of AuditFlow's tie-out"
    counts += f", and {len(validity)} of validity"
    out.print(styled(f"{counts}. For one: auditflow rules 0118"))
