"""Sets of cases, planted or in FinMR's format, as parquet or JSONL."""

import io
import json
import random
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from auditflow.environment.facts import grouped_by
from auditflow.errors import UsageError
from auditflow.eval.answers import Answer, read_answer, read_gold
from auditflow.eval.extras import require
from auditflow.eval.statement import CONTROL, PlantedStatement
from auditflow.rules.catalog import find_rule

Row = dict[str, Any]
CASES = "cases.jsonl"  # in a planted set's folder


class Example(NamedTuple):
    id: str | int
    rule: str
    query: str
    gold: Answer | None  # None where the set withholds it
    survived: bool | None = None  # in a built set: whether the text has all the evidence
    filer: str | None = None
    # In a planted set, where a case has no rule.
    planted: PlantedStatement | None = None
    slip: str | None = None
    split: str | None = None

    def read_answer(self, given: object) -> Answer:
        return self.planted.read_answer(given) if self.planted else read_answer(given)

    def submitted(self, answer: Answer) -> Row:
        form = answer.submitted_for_statement() if self.planted else answer.submitted()
        return {"id": self.id, **form}


class Dataset(NamedTuple):
    name: str
    description: str
    examples: list[Example]


def read_dataset(path: Path) -> Dataset:
    name, path = (path.resolve().name, path / CASES) if path.is_dir() else (path.name, path)
    examples, origins = [], set()
    for place, row in read_rows(path):
        try:
            examples.append(_planted(row, path.parent) if "cells" in row else _example(row))
        except UsageError as error:
            raise UsageError(f"{place}: {error}") from None
        origins.add(row.get("origin"))
    if not examples:
        raise UsageError(f"{path} has no cases; name FinMR's parquet or JSONL file")
    refuse_repeats(path, [example.id for example in examples])
    if len({example.planted is None for example in examples}) > 1:
        raise UsageError(f"{path} has both planted cases and FinMR's; give each kind its own file")
    described = origins.pop() if len(origins) == 1 else None
    return Dataset(name, str(described or "A set in FinMR's format."), examples)


def read_rows(path: Path) -> Iterator[tuple[str, Row]]:
    """Each row with its place in the file."""
    if not path.is_file():
        raise UsageError(f"there is no file {path}; check the path")
    with path.open("rb") as file:
        parquet = file.read(4) == b"PAR1"
    if parquet:
        yield from ((f"{path}, row {n}", row) for n, row in enumerate(_parquet_rows(path), 1))
        return
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                if not isinstance(row := decoded(line), dict):
                    raise UsageError(
                        f"{path}, line {number} is not a JSON object; "
                        "give parquet, or UTF-8 JSONL with one object on each line"
                    )
                yield f"{path}, line {number}", row


def write_rows(rows: Sequence[Mapping[str, Any]], suffix: str) -> bytes:
    if suffix.lower() != ".parquet":
        return "".join(json.dumps(row) + "\n" for row in rows).encode()
    buffer = io.BytesIO()
    table = require("pyarrow").Table.from_pylist(rows)
    require("pyarrow.parquet").write_table(table, buffer, compression="zstd")
    return buffer.getvalue()


def select(
    examples: Sequence[Example],
    rules: Collection[str] = (),
    ids: Path | None = None,
    sample: int | None = None,
    seed: int = 0,
    split: str | None = None,
) -> list[Example]:
    chosen = list(examples)
    if ids:
        lines = ids.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        wanted = set(filter(None, map(str.strip, lines)))
        if unknown := sorted(wanted - {str(example.id) for example in chosen}):
            raise UsageError(f"the set has no case {unknown[0]!r:.60}; give one id a line in {ids}")
        chosen = [example for example in chosen if str(example.id) in wanted]
    chosen = [example for example in chosen if not rules or example.rule in rules]
    chosen = [example for example in chosen if split in (None, example.split)]
    if not chosen:
        raise UsageError("no case is left to run; choose other rules or ids, or another split")
    if sample is not None and sample < len(chosen):
        draw = _balanced if chosen[0].planted else _plain
        chosen = [
            chosen[position] for position in sorted(draw(chosen, sample, random.Random(seed)))
        ]
    return chosen


def _plain(examples: Sequence[Example], count: int, dice: random.Random) -> list[int]:
    return dice.sample(range(len(examples)), count)


def _balanced(examples: Sequence[Example], count: int, dice: random.Random) -> list[int]:
    """Slips of each kind in turn, and a control after each. A larger sample holds a smaller."""
    kinds = grouped_by(_plain(examples, len(examples), dice), lambda n: examples[n].slip)
    controls = kinds.pop(CONTROL, [])
    return list(_in_turn([list(_in_turn(kinds.values())), controls]))[:count]


def _in_turn(lists: Iterable[list[int]]) -> Iterator[int]:
    return (item for items in zip_longest(*lists) for item in items if item is not None)


def refuse_repeats(path: Path, ids: Sequence[object]) -> None:
    for id, count in Counter(map(str, ids)).items():
        if count > 1:
            raise UsageError(f"{path} has the id {id} {count} times; give each case one row")


def id_of(row: Row) -> str | int:
    """pandas writes the id 7 as 7.0 once its column has had a gap."""
    whole = re.fullmatch(r"(\d{1,18})\.0+", text := str(row["id"]))
    return int(whole[1]) if whole else row["id"] if isinstance(row["id"], int) else text


def decoded(value: Any) -> Any:
    """FinMR's text columns hold JSON; copies of it hold the same values plain."""
    with suppress(ValueError, TypeError, RecursionError):
        return json.loads(value, parse_float=str)
    return value


def _example(row: Row) -> Example:
    if missing := [column for column in ("id", "query", "dqc_id") if row.get(column) is None]:
        raise UsageError(f"no {missing[0]}; a case has id, query, dqc_id and answer")
    return Example(
        id_of(row),
        find_rule(str(decoded(row["dqc_id"]))).number,
        str(decoded(row["query"])),
        read_gold(decoded(decoded(row.get("answer"))), row.get("verdict")),
        row.get("evidence_survived"),
        row.get("filer"),
    )


def _planted(row: Row, folder: Path) -> Example:
    if missing := [column for column in ("id", "query") if row.get(column) is None]:
        raise UsageError(f"no {missing[0]}; give a set as `auditflow eval plant` wrote it")
    try:
        case = PlantedStatement.model_validate(row)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise UsageError(f"its {field} is not as `auditflow eval plant` writes it") from None
    case, gold = case.model_copy(update={"filing": folder / case.filing}), row.get("answer")
    if gold and not (answer := case.read_answer(gold)).cell and answer.verdict != "consistent":
        raise UsageError("its answer is neither consistent nor a violation in one of its cells")
    slip, split = (str(row[name]) if row.get(name) else None for name in ("slip", "split"))
    known = case.read_answer(gold) if gold else None
    return Example(
        id_of(row), "", str(row["query"]), known, None, row.get("filer"), case, slip, split
    )


def _parquet_rows(path: Path) -> list[Row]:
    try:
        return list(require("pyarrow.parquet").read_table(path).to_pylist())
    except (require("pyarrow").ArrowException, OSError):
        raise UsageError(f"{path} is a damaged parquet file; get a fresh copy") from None
