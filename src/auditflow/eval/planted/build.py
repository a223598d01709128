"""Building a planted set. It uses the loader and the statements' layout, and none of the rules."""

import hashlib
import shutil
import zipfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from auditflow.environment import Environment
from auditflow.environment.opening import open_filing
from auditflow.errors import UsageError
from auditflow.eval.answers import Answer
from auditflow.eval.building.gold import Reference
from auditflow.eval.dataset import Row
from auditflow.eval.planted.slips import KINDS, Slip, planted, slip_in
from auditflow.eval.planted.splits import filer_of, is_held_out
from auditflow.eval.statement import CONTROL, Figure, PlantedStatement, written
from auditflow.results.evidence import FactView
from auditflow.results.from_presentation import layout_of_numbers
from auditflow.results.layout import Layout
from auditflow.taxonomy.library import Library

ORIGIN = "Slips planted in real statements, and as many statements as filed. It is not FinMR."
_FIGURES = range(10, 151)  # fewer make no statement, and more outgrow a small model's context


class Builder:
    """Each filing gives pairs: a statement with a slip, and another as filed."""

    def __init__(self, folder: Path, library: Library, pairs: int, seed: int) -> None:
        self._folder, self._library, self._pairs, self._seed = folder, library, pairs, seed
        self._kinds = cycle(KINDS)

    def rows(self, path: Path, reference: Reference | None) -> Iterator[Row]:
        if not zipfile.is_zipfile(path):
            raise UsageError("it is no zip, and slips are planted in zips; zip the filing")
        env = open_filing(path, self._library)
        dice = Random(f"{self._seed} {env.filing.sha256}")
        layouts = list(_statements(env, reference))
        dice.shuffle(layouts)
        pairs = list(zip(layouts[::2], layouts[1::2], strict=False))
        for slipped, sound in pairs[: self._pairs]:
            if slip := _slip(env, slipped, next(self._kinds), dice):
                yield self._row(env, slipped, slip)
                yield self._row(env, sound, None)

    def _row(self, env: Environment, layout: Layout, slip: Slip | None) -> Row:
        # Neither a case's id nor its file's name tells a slip from a control.
        named = f"{self._seed} {env.filing.sha256} {layout.role}"
        id = hashlib.sha256(named.encode()).hexdigest()[:12]
        copy, filer = Path("filings", f"{id}.zip"), filer_of(env)
        (self._folder / copy).parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch:
            shutil.move(planted(env, [slip] if slip else [], Path(scratch)), self._folder / copy)
        read = open_filing(self._folder / copy, self._library) if slip else env
        query, cells = written(read, layout_of_numbers(read, layout.role))
        statement = PlantedStatement(filing=copy, statement=layout.role, cells=cells)
        gold = Answer(verdict="consistent")
        if slip:
            cell = statement.cell_of(Figure.of(FactView.of(env, slip.fact)))
            if cell is None or cells[cell].value != slip.value:
                raise UsageError(f"a slip in {slip.fact.concept} does not read back as planted")
            gold = statement.wrong(cell, slip.fact.value)
        return {
            "id": id,
            "query": query,
            **statement.model_dump(mode="json"),
            "answer": gold.submitted_for_statement(),
            "slip": slip.kind if slip else CONTROL,
            "filer": filer,
            "split": "test" if is_held_out(filer) else "dev",
            "origin": ORIGIN,
        }


def _statements(env: Environment, reference: Reference | None) -> Iterator[Layout]:
    """Without those that show a figure on which the reference has a finding."""
    findings = reference.findings if reference else []
    reported = {(f.concept, f.period, f.reported) for f in findings}
    for role in (statement.role for statement in env.statements if statement.is_statement):
        layout = layout_of_numbers(env, role)
        figures = written(env, layout)[1].values()
        shown = ((figure.concept, figure.period, figure.value) for figure in figures)
        if len(figures) in _FIGURES and reported.isdisjoint(shown):
            yield layout


def _slip(env: Environment, layout: Layout, kind: str, dice: Random) -> Slip | None:
    facts = [env.filing.facts[cell.fact] for row in layout.rows for cell in row.cells]
    slips = (slip_in(fact, kind, dice, True) for fact in dice.sample(facts, len(facts)))
    return next(filter(None, slips), None)
