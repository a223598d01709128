"""Reading the DQC's lists, each in the shape in which it is published."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import TypeAlias

from auditflow.xbrl.values import gaap

Rows: TypeAlias = Sequence[tuple[str, ...]]

_NAME = re.compile(r"\s*[\w.:-]+\s*")
# Rule 0081's tables of concepts, each with its header.
_HEADERS = {
    "child_elements_promotable_to_sibling.csv": ["focus_element", "child"],
    "child_elements_promotable_to_sibling_of_parent_element.csv": ["focus_element"],
    "elements_excluded_from_rule.csv": ["focus_element"],
    "siblings_demotable_to_child.csv": ["focus_element", "sibling"],
}


class ListError(ValueError):
    """Why a list cannot be read. The message is printed after the file's name."""


def read_list(url: str, data: bytes) -> Rows:
    """Its rows, without a header. Concepts get the prefix that most lists leave out."""
    name = url.rpartition("/")[2]
    if name.endswith(".json"):
        return _groups(data)
    rows = _rows(data)
    if name in _HEADERS:
        # A name with a space before it matches no concept, here as in the DQC's own validator.
        return [tuple(map(gaap, row)) for row in _below_header(rows, _HEADERS[name])]
    rows = [[cell.strip() for cell in row] for row in rows]
    if name == "dqc_0079.csv":
        return list(map(tuple, _below_header(rows, ["extension", "qname"])))
    if not rows and (name == "dqc_0094.csv" or "_usgaap_" in name):
        raise ListError("is empty")
    width = 4 if name == "dqc_0094.csv" else 2
    if not all(len(row) >= width and row[0].isdigit() for row in rows):
        raise ListError("is not a list of ids and concepts")
    return [(row[0], *map(gaap, row[1:width])) for row in rows]


def _rows(data: bytes) -> list[list[str]]:
    try:
        lines = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
        return [row for row in lines if "".join(row).strip()]
    except (UnicodeDecodeError, csv.Error):
        raise ListError("is not a CSV file in UTF-8") from None


def _below_header(rows: list[list[str]], header: list[str]) -> list[list[str]]:
    width = len(header)
    rows = [row[:width] for row in rows]
    if not rows or [cell.strip() for cell in rows[0]] != header:
        raise ListError(f"does not begin with the header {','.join(header)}")
    if not all(len(row) == width and all(map(_is_name, row)) for row in rows):
        raise ListError(f"is not a table of {' and '.join(header)}")
    return rows[1:]


def _groups(data: bytes) -> Rows:
    """Each `[concept, [others]]` gives the row `(concept, *others)`."""
    try:
        groups = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise ListError("is not a JSON file in UTF-8") from None
    if not (isinstance(groups, list) and all(map(_is_group, groups))):
        raise ListError("is not a list of concepts, each with a list of others")
    return [tuple(map(gaap, (concept, *others))) for concept, others in groups]


def _is_group(group: object) -> bool:
    match group:
        case [concept, list(others)]:
            return all(map(_is_name, (concept, *others)))
    return False


def _is_name(cell: object) -> bool:
    return isinstance(cell, str) and bool(_NAME.fullmatch(cell))
