"""A planted case's statement: its text, and its figures by cell."""

import json
from decimal import Decimal
from pathlib import Path
from string import ascii_uppercase
from typing import Self

from auditflow.environment import Environment
from auditflow.eval.answers import MALFORMED, SOUND, Answer, number, read_object
from auditflow.results.base import Exact, Result
from auditflow.results.evidence import FactView
from auditflow.results.layout import Layout
from auditflow.xbrl.amounts import plain

CONTROL = "none"  # the slip of a case that is as filed
WITHOUT_A_FIGURE = {"consistent": SOUND, "undecided": Answer(verdict="undecided")}  # by verdict
_INSTRUCTION = (
    "Below is a statement from an XBRL filing, with its figures as tagged; (-) marks a line that "
    "is printed with the other sign. At most one figure is wrong. Give the verdict: violation if "
    "one is, else consistent. For a violation, give its cell, such as B7, and as "
    "calculated_value what it should be.\n"
)


class Figure(Result):
    concept: str
    period: str
    dimensions: dict[str, str]
    unit: str | None
    value: Exact

    @classmethod
    def of(cls, fact: FactView) -> Self:
        return cls.model_validate(vars(fact))

    @property
    def place(self) -> tuple[object, ...]:
        return self.concept, self.period, sorted(self.dimensions.items()), self.unit


class PlantedStatement(Result):
    filing: Path
    statement: str  # its role
    cells: dict[str, Figure]  # by column letter and row number

    def cell_of(self, figure: Figure) -> str | None:
        """A balance may be in two cells. The first names it."""
        return next((cell for cell, f in self.cells.items() if f.place == figure.place), None)

    def wrong(self, cell: str | None, value: Decimal | None) -> Answer:
        figure = self.cells.get(cell or "")
        named = self.cell_of(figure) if figure else None
        return Answer(verdict="violation", cell=named, calculated=value)

    def read_answer(self, given: object) -> Answer:
        """From an object, or from a model's text that has one in it."""
        fields = read_object(given)
        verdict = str(fields.get("verdict")).strip().lower()
        if verdict == "violation":
            cell = str(fields.get("cell")).strip().upper()
            return self.wrong(cell, number(fields.get("calculated_value")))
        return WITHOUT_A_FIGURE.get(verdict, MALFORMED)


def written(env: Environment, layout: Layout) -> tuple[str, dict[str, Figure]]:
    """The question, and the figure in each cell."""
    letters = ascii_uppercase[: len(layout.columns)]
    heads = (f"{n}: {c.period or c.members}" for n, c in zip(letters, layout.columns, strict=True))
    lines, cells, count = [_quoted(layout.title), "|".join(["Row", *heads])], {}, 0
    for row in layout.rows:
        values = dict.fromkeys(letters, "")
        numbers = [cell for cell in row.cells if cell.value is not None]
        count += bool(numbers)
        for cell in numbers:
            figure = Figure.of(FactView.of(env, env.filing.facts[cell.fact]))
            cells[f"{letters[cell.column]}{count}"] = figure
            values[letters[cell.column]] = plain(figure.value)
        if numbers:
            label = f"{count} {_quoted(row.label)}{' (-)' * row.negated}"
            lines.append("|".join([label, *values.values()]))
        elif not row.cells:
            lines.append(_quoted(row.label))
    return _INSTRUCTION + "\n".join(lines), cells


def _quoted(label: str) -> str:
    return json.dumps(label[:100], ensure_ascii=False)
