"""Scores as text, JSON, Markdown and LaTeX."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table as RichTable

from auditflow.eval.choices import TableFormat
from auditflow.eval.planted.scores import PlantedScores, Share, Shares
from auditflow.eval.scores import RATES, Rates, Scores
from auditflow.eval.scoring import AnyScores
from auditflow.report.terminal import safe, styled

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


class Table(NamedTuple):
    caption: str
    columns: Sequence[str]
    rows: list[list[str]]


def render(scores: Sequence[AnyScores], format: TableFormat) -> str:
    """One system's JSON is its scores; several systems' is {"systems": [...]}."""
    if format is TableFormat.JSON:
        objects = [entry.model_dump(mode="json") for entry in scores]
        return json.dumps(objects[0] if len(scores) == 1 else {"systems": objects}, indent=2) + "\n"
    facts = [entry for entry in scores if isinstance(entry, Scores)]
    planted = [entry for entry in scores if isinstance(entry, PlantedScores)]
    made = _accuracy(facts), _effort(facts), _trust(facts), _planted(planted), _cost(planted)
    tables = [table for table in made if table.rows]
    notes = list(dict.fromkeys(note for entry in scores for note in entry.notes))
    if format is TableFormat.LATEX:
        tables[0] = tables[0]._replace(caption=" ".join([f"{tables[0].caption}.", *notes]))
        return "\n".join(map(_latex, tables))
    if len(scores) == 1:
        reasons = list(scores[0].undecided.items())[:5]
        notes += [f"{count} undecided: {reason.rstrip('.')}." for reason, count in reasons]
    if format is TableFormat.MARKDOWN:
        return "\n".join(map(_markdown, tables)) + "".join(f"\n- {_md(n)}" for n in notes) + "\n"
    return "\n".join(map(_text, tables)) + "".join(f"\n{safe(note)}" for note in notes) + "\n"


def _accuracy(scores: Sequence[Scores]) -> Table:
    def row(system: str, rule: str, rates: Rates) -> list[str]:
        cells = {name: _percent(getattr(rates, name)) for name in RATES}
        for name in ("acc", "joint_accuracy"):
            cells[name] += " [{:.1f}, {:.1f}]".format(*(100 * x for x in rates.intervals[name]))
        return [system, rule, str(rates.cases), *cells.values()]

    rows = [
        row(entry.system if rule == "all" else "", rule, rates)
        for entry in scores
        for rule, rates in {"all": entry, **entry.by_rule}.items()
    ]
    for name, rates in (baseline for entry in scores for baseline in entry.baselines.items()):
        rows += [line] if (line := row(f"baseline: {name}", "all", rates)) not in rows else []
    datasets = ", ".join(dict.fromkeys(entry.dataset for entry in scores))
    columns = ["System", "Rule", "Cases", "ACC", "SER", "EER", "CER", "Verdict", "Joint"]
    return Table(f"Scores on {datasets}, in percent, with 95% bootstrap intervals", columns, rows)


def _planted(scores: Sequence[PlantedScores]) -> Table:
    def cell(share: Share | None) -> str:
        figures = (100 * x for x in (share.rate, *share.interval)) if share else ()
        return "{:.0f} [{:.0f}, {:.0f}]".format(*figures) if share else "-"

    def row(name: str, shares: Shares) -> list[str]:
        cells = (cell(getattr(shares, field)) for field in Shares.model_fields)
        return [name, str(shares.verdict.of if shares.verdict else 0), *cells]

    rows = [row(entry.system, entry) for entry in scores]
    for name, shares in (baseline for entry in scores for baseline in entry.baselines.items()):
        rows += [line] if (line := row(f"baseline: {name}", shares)) not in rows else []
    datasets = ", ".join(dict.fromkeys(entry.dataset for entry in scores))
    columns = ["System", "Cases", "Verdict", "Joint", "Caught", "Figure", "Value", "False alarms"]
    return Table(f"Scores on {datasets}, in percent, with 95% Wilson intervals", columns, rows)


def _cost(scores: Sequence[PlantedScores]) -> Table:
    rows = [
        [
            entry.system,
            str(entry.failures),
            f"{entry.input_tokens:,}",
            f"{entry.output_tokens:,}",
            f"{entry.seconds:.1f}",
            f"{entry.median_seconds:.1f}",
        ]
        for entry in scores
    ]
    return Table("Cost", ["System", "Failures", "Tokens in", "Out", "Seconds", "Median"], rows)


def _effort(scores: Sequence[Scores]) -> Table:
    rows = [
        [
            entry.system,
            _percent(entry.answered / entry.cases),
            _percent(entry.survived_answered),
            _percent(entry.answered_accuracy),
            str(entry.failures),
            f"{entry.input_tokens:,}",
            f"{entry.output_tokens:,}",
            f"{entry.seconds:.1f}",
        ]
        for entry in scores
    ]
    columns = [
        "System",
        "Answered",
        "Of intact",
        "Right",
        "Failures",
        "Tokens in",
        "Out",
        "Seconds",
    ]
    return Table("Cases answered and answers right, in percent; cost", columns, rows)


def _trust(scores: Sequence[Scores]) -> Table:
    def figures(*values: float | None) -> Iterator[str]:
        return ("-" if value is None else f"{value:.3f}" for value in values)

    rows = [
        [
            entry.system,
            str(t.wrong_verdicts),
            *figures(t.auroc, t.auroc_of_trust, t.auroc_of_conflict, t.calibration_error),
        ]
        for entry in scores
        if (t := entry.trust) and t.wrong_verdicts
    ]
    columns = ["System", "Wrong verdicts", "AUROC", "Of trust", "Of conflict", "Calibration error"]
    return Table("How well the fused masses foretell a wrong verdict", columns, rows)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.2f}"


def _text(table: Table) -> str:
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for position, column in enumerate(table.columns):
        grid.add_column(column, justify="right" if position else "left")
    for row in table.rows:
        grid.add_row(*map(styled, row))
    Console(file=(text := io.StringIO()), width=300).print(grid)
    return f"{safe(table.caption)}\n{text.getvalue()}"


def _md(text: str) -> str:
    return re.sub(r"[\\|*`<]|\](?=\()", r"\\\g<0>", safe(text))


def _markdown(table: Table) -> str:
    rule = ["---", *["---:"] * (len(table.columns) - 1)]
    lines = (f"| {' | '.join(map(_md, row))} |\n" for row in (table.columns, rule, *table.rows))
    return f"{_md(table.caption)}\n\n{''.join(lines)}"


def _tex(text: str) -> str:
    return re.sub(r"[\\~^&%$#_{}]", lambda m: _LATEX.get(m[0], f"\\{m[0]}"), safe(text))


def _latex(table: Table) -> str:
    """Needs the booktabs package."""
    head, *body = (" & ".join(map(_tex, row)) + r" \\" for row in (table.columns, *table.rows))
    return "\n".join(
        [
            r"\begin{table}\centering\small",
            rf"\caption{{{_tex(table.caption)}}}",
            rf"\begin{{tabular}}{{l{'r' * (len(table.columns) - 1)}}}",
            *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}",
            "\\end{table}\n",
        ]
    )
