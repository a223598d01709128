"""Sets of cases in FinMR's format, as parquet or JSONL."""

import io
import json
import random
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from auditflow.errors import UsageError
from auditflow.eval.answers import Answer, read_gold
from auditflow.eval.extras import require
from auditflow.rules.catalog import find_rule

Row = dict[str, Any]


class Example(NamedTuple):
    id: str | int
    rule: str
    query: str
    gold: Answer | None  # None where the set withholds it
    survived: bool | None = None  # in a built set: whether the text has all the evidence
    filer: str | None = None


class Dataset(NamedTuple):
    name: str
    description: str
    examples: list[Example]


def read_dataset(path: Path) -> Dataset:
    examples, origins = [], set()
    for place, row in read_rows(path):
        try:
            examples.append(_example(row))
        except UsageError as error:
            raise UsageError(f"{place}: {error}") from None
        origins.add(row.get("origin"))
    if not examples:
        raise UsageError(f"{path} has no cases; name FinMR's parquet or JSONL file")
    refuse_repeats(path, [example.id for example in examples])
    described = origins.pop() if len(origins) == 1 else None
    return Dataset(path.name, str(described or "A set in FinMR's format."), examples)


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
) -> list[Example]:
    chosen = list(examples)
    if ids:
        lines = ids.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        wanted = set(filter(None, map(str.strip, lines)))
        if unknown := sorted(wanted - {str(example.id) for example in chosen}):
            raise UsageError(f"the set has no case {unknown[0]!r:.60}; give one id a line in {ids}")
        chosen = [example for example in chosen if str(example.id) in wanted]
    chosen = [example for example in chosen if not rules or example.rule in rules]
    if not chosen:
        raise UsageError("no case is left to run; choose other rules or ids")
    if sample is not None and sample < len(chosen):
        positions = random.Random(seed).sample(range(len(chosen)), sample)
        chosen = [chosen[position] for position in sorted(positions)]
    return chosen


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


def _parquet_rows(path: Path) -> list[Row]:
    try:
        return list(require("pyarrow.parquet").read_table(path).to_pylist())
    except (require("pyarrow").ArrowException, OSError):
        raise UsageError(f"{path} is a damaged parquet file; get a fresh copy") from None
