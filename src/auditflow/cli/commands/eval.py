"""`auditflow eval`: run and score systems on sets of cases, and build such sets."""

import hashlib
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from auditflow.agents.models.options import Models
from auditflow.cli.commands import behaviour
from auditflow.cli.failures import complain
from auditflow.cli.options import Offline
from auditflow.cli.output import write_output
from auditflow.errors import AuditError, UsageError
from auditflow.eval.choices import System, TableFormat, Variant
from auditflow.overwriting import refuse_overwriting
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library

if TYPE_CHECKING:
    from auditflow.eval.agents import Agent
    from auditflow.eval.dataset import Dataset
    from auditflow.eval.scoring import AnyScores

_DATASET = "A planted set's folder, a file in FinMR's format, or `finmr` to download FinMR."
_SYSTEMS = f"{', '.join(System)}, all, or your package:callable. Repeat it to compare several."
_TABLES = {"json": TableFormat.JSON, "md": TableFormat.MARKDOWN, "tex": TableFormat.LATEX}
_PLOTS = ("accuracy", "reliability", "coverage")
_SCORES = (
    *(f"scores.{suffix}" for suffix in _TABLES),
    *(f"{plot}.{suffix}" for plot in _PLOTS for suffix in ("png", "pdf")),
)

ScoresFormat = Annotated[TableFormat, typer.Option("--format", help="How to write the scores.")]
OnlyRules = Annotated[str | None, typer.Option("--rules", help="Only these, such as 0015,0126.")]
Ids = Annotated[
    Path | None,
    typer.Option(help="Only the cases in this file, one id a line.", exists=True, dir_okay=False),
]
Sample = Annotated[int | None, typer.Option(help="Only this many cases, drawn at random.", min=1)]
Seed = Annotated[int, typer.Option(help="The seed for every random choice.")]
Split = Annotated[
    Literal["dev", "test"] | None, typer.Option(help="Only a planted set's filers of this split.")
]

group = typer.Typer(no_args_is_help=True, help="Measure agents, and study how a model behaves.")


@group.command()
def run(
    dataset: Annotated[str, typer.Argument(metavar="DATASET", help=_DATASET)],
    system: Annotated[list[str] | None, typer.Option(help=_SYSTEMS, show_default="full")] = None,
    model: Annotated[str | None, typer.Option(help="A model at OPENAI_BASE_URL.")] = None,
    error_rate: Annotated[
        float,
        typer.Option(help="Simulate a model that errs at this rate.", min=0, max=1),
    ] = 0,
    filings: Annotated[
        Path | None,
        typer.Option(help="Use a case's whole filing if it is here.", exists=True, file_okay=False),
    ] = None,
    rules: OnlyRules = None,
    ids: Ids = None,
    split: Split = None,
    sample: Sample = None,
    seed: Seed = 0,
    concurrency: Annotated[
        int, typer.Option(help="Requests at once. On Ollama, 1 by default.", max=64)
    ] = 4,
    timeout: Annotated[float, typer.Option(help="Seconds to wait for a model's reply.")] = 300,
    max_reply_tokens: Annotated[int | None, typer.Option(help="Token limit for a reply.")] = None,
    retry_failures: Annotated[
        bool, typer.Option("--retry-failures", help="Run again where the model failed before.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="The folder for log, predictions, tables and plots. A run there is resumed.",
            show_default="one under eval-runs/",
            file_okay=False,
        ),
    ] = None,
    format: ScoresFormat = TableFormat.TEXT,
    offline: Offline = False,
) -> None:
    """Answer a set's cases, and score the answers."""
    from auditflow.eval import runs
    from auditflow.eval.cases import CaseReader
    from auditflow.eval.log import LOG
    from auditflow.eval.scoring import score_run
    from auditflow.eval.systems import Solver

    models = None
    if model is not None:
        models = Models(model, timeout=timeout, max_seconds=max(600, timeout))
        models = replace(models, concurrency=concurrency, max_reply_tokens=max_reply_tokens)
    solvers = [Solver(name, models, error_rate, seed) for name in _systems(system, model)]
    chosen = _open(dataset, offline, rules, ids, sample, seed, split)
    cases = CaseReader(open_library(Settings(), offline), filings)
    headers = [runs.header_of(chosen, solver, filings) for solver in solvers]
    settings = hashlib.sha256(repr(headers).encode()).hexdigest()[:8]
    folder = output or Path("eval-runs", f"{Path(chosen.name).stem}-{settings}")
    subfolders = [folder / header.system.replace(":", ".") for header in headers]
    for own in (folder, *subfolders):
        _refuse_overwriting(own, (LOG, runs.PREDICTIONS, *_SCORES), [dataset, ids])
    done = []
    for solver, header, subfolder in zip(solvers, headers, subfolders, strict=True):
        own = subfolder if len(solvers) > 1 else folder
        with _progress(header.system, len(chosen.examples)) as advance:
            done.append(
                runs.run(chosen.examples, header, solver, cases, own, advance, retry_failures)
            )
    if any(example.gold for example in chosen.examples):
        _show(list(map(score_run, done)), format, folder)
    else:
        complain("the set has no gold answers, so nothing is scored")
    complain(f"the run's files are in {folder}")


@group.command()
def score(
    predictions: Annotated[
        list[Path], typer.Argument(help="Files of predictions, or runs' folders or logs.")
    ],
    dataset: Annotated[str | None, typer.Option(help=f"{_DATASET} A log needs none.")] = None,
    rules: OnlyRules = None,
    ids: Ids = None,
    split: Split = None,
    sample: Sample = None,
    seed: Seed = 0,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A folder for tables and plots.", file_okay=False),
    ] = None,
    format: ScoresFormat = TableFormat.TEXT,
    offline: Offline = False,
) -> None:
    """Score any system's predictions, or rescore a run from its log."""
    from auditflow.eval.scoring import score_path

    if dataset is None and (rules or ids or sample or split):
        raise UsageError("--rules, --ids, --split and --sample choose among cases; add --dataset")
    if output:
        # A run's folder is not protected, since scoring it again should replace its scores.
        files = [path for path in predictions if not path.is_dir()]
        _refuse_overwriting(output, _SCORES, [dataset, ids, *files])
    chosen = _open(dataset, offline, rules, ids, sample, seed, split) if dataset else None
    _show([scores for path in predictions for scores in score_path(path, chosen)], format, output)


@group.command()
def build(
    filings: Annotated[
        list[Path], typer.Option(help="Filings, each NAME.zip.", exists=True, file_okay=False)
    ],
    expected: Annotated[
        list[Path],
        typer.Option(
            help="The reference's findings, each NAME.json. Repeat both options for more folders.",
            exists=True,
            file_okay=False,
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .parquet or .jsonl file.", dir_okay=False)
    ],
    variant: Annotated[
        Variant, typer.Option(help="cut: at 32,767 characters, as FinMR. damaged: to test trust.")
    ] = Variant.UNCUT,
    seed: Seed = 0,
    offline: Offline = False,
) -> None:
    """Make a set in FinMR's format from real filings. It is not FinMR."""
    from auditflow.eval.building import build as building
    from auditflow.eval.dataset import write_rows

    if len(filings) != len(expected):
        raise UsageError("give one --expected for each --filings")
    if output.suffix.lower() not in (".parquet", ".jsonl"):
        raise UsageError(f"{output} names no format; end it in .parquet or .jsonl")
    refuse_overwriting(output, [*filings, *expected])
    pairs = building.pair_up(zip(filings, expected, strict=True))
    library, sources = open_library(Settings(), offline), []
    with _progress("Reading filings", len(pairs)) as advance:
        for filing, findings in pairs:
            sources.append(building.open_source(filing, findings, library))
            advance(1)
    rows = building.build(sources, variant, seed)
    write_output(output, write_rows(rows, output.suffix))
    violations = sum(row["verdict"] == "violation" for row in rows)
    print(
        f"{output}: {violations} violations and {len(rows) - violations} consistent cases "
        f"({sum(row['near_miss'] for row in rows)} near misses) from {len(pairs)} filings.\n"
        f"{rows[0]['origin']}"
    )


@group.command()
def plant(
    filings: Annotated[list[Path], typer.Argument(help="Zips, or folders of them.", exists=True)],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder.", file_okay=False)],
    expected: Annotated[
        Path | None,
        typer.Option(
            help="The reference's findings, each NAME.json. A statement with a figure that "
            "one of them names is left out.",
            exists=True,
            file_okay=False,
        ),
    ] = None,
    pairs: Annotated[int, typer.Option(help="Slips and controls from each filing.", min=1)] = 2,
    seed: Seed = 0,
    offline: Offline = False,
) -> None:
    """Make a set of statements, half with one planted slip and half as filed."""
    from auditflow.environment.facts import grouped_by
    from auditflow.eval.building.gold import read_reference
    from auditflow.eval.dataset import CASES, Row, write_rows
    from auditflow.eval.planted.build import Builder
    from auditflow.report.phrases import count

    if output.is_dir() and any(output.iterdir()):
        raise UsageError(f"{output} is not empty; name a new folder")
    zips = [zip for p in filings for zip in (sorted(p.glob("*.zip")) if p.is_dir() else [p])]
    builder = Builder(output, open_library(Settings(), offline), pairs, seed)
    rows: dict[str, Row] = {}
    with _progress("Planting", len(zips)) as advance:
        for path in zips:
            found = expected / f"{path.stem}.json" if expected else None
            reference = read_reference(found, every_rule=True) if found and found.exists() else None
            if found and not reference:
                complain(f"there is no {found}, so every statement of {path.name} counts as sound")
            try:
                rows |= {row["id"]: row for row in builder.rows(path, reference)}
            except AuditError as error:
                complain(f"{path} is left out: {error}")
            advance(1)
    if not rows:
        raise UsageError("no filing gave a case; give zips that have two statements or more")
    write_output(output / CASES, write_rows([rows[id] for id in sorted(rows)], ".jsonl"))
    for split, own in sorted(grouped_by(rows.values(), lambda row: row["split"]).items()):
        filers = count(len({row["filer"] for row in own}), "filer")
        print(f"{split}: {len(own)} cases from {filers}, half of them with a slip")


group.command()(behaviour.probe)
group.command()(behaviour.watch)


def _systems(names: Sequence[str] | None, model: str | None) -> list["System | Agent"]:
    from auditflow.eval.agents import Agent

    every = [system for system in System if model or system is not System.MODEL_ALONE]
    listed = [name.strip() for given in names or ["full"] for name in given.split(",")]
    if unknown := [name for name in listed if name not in ("all", *System) and ":" not in name]:
        known = f"choose among {', '.join(System)}, or give package:callable"
        raise UsageError(f"there is no system {unknown[0]!r}; {known}")
    chosen = (system for name in listed for system in (every if name == "all" else [name]))
    return [Agent(name) if ":" in name else System(name) for name in dict.fromkeys(chosen)]


def _open(
    name: str,
    offline: bool,
    rules: str | None,
    ids: Path | None,
    sample: int | None,
    seed: int,
    split: str | None,
) -> "Dataset":
    from auditflow.eval.dataset import select
    from auditflow.eval.finmr import open_dataset
    from auditflow.rules.catalog import select_rules

    numbers = [rule.number for rule in select_rules(rules)] if rules else []
    dataset = open_dataset(name, Settings(), offline)
    return dataset._replace(examples=select(dataset.examples, numbers, ids, sample, seed, split))


def _refuse_overwriting(
    folder: Path, names: Sequence[str], inputs: Sequence[str | Path | None]
) -> None:
    for name in names:
        refuse_overwriting(folder / name, inputs)


def _show(scores: Sequence["AnyScores"], format: TableFormat, folder: Path | None) -> None:
    from auditflow.eval.plots import save_plots
    from auditflow.eval.scores import Scores
    from auditflow.eval.tables import render

    sys.stdout.write(render(scores, format))
    if folder is None:
        return
    for suffix, kind in _TABLES.items():
        write_output(folder / f"scores.{suffix}", render(scores, kind).encode())
    plotted = [entry for entry in scores if isinstance(entry, Scores)]
    if plotted and find_spec("matplotlib"):
        save_plots(plotted, folder)
    elif plotted:
        complain("no plots were drawn; install auditflow-xbrl[eval] for them")


@contextmanager
def _progress(title: str, total: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import Progress

    from auditflow.report.terminal import console

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task(title, total=total)
        yield lambda steps: progress.advance(task, steps)
