"""Numbers in tables that carry no tag."""

import re
from collections import Counter
from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.environment.page import Figure, PrintedTable, printed_tables
from auditflow.environment.page_headings import StatedPeriod, stated_period
from auditflow.rules.kit import Condition, Conditions, fail, skip
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.family import numerical, structural
from auditflow.rules.tieout.page.places import passed, place, words

IN_STATEMENT = structural(
    "untagged_in_statement", 3.0, "Every number in a financial statement must be tagged."
)
IN_NOTE = structural(
    "untagged_in_note", -1.0, "The table is in a note, where some numbers need no tag."
)
ROW_TAGGED = numerical("rest_of_row_tagged", 1.5, "The other numbers in its row are tagged.")
COLUMN_TAGGED = numerical(
    "rest_of_column_tagged", 1.5, "The other numbers in its column are tagged."
)
TAGGED_ELSEWHERE = numerical(
    "number_tagged_elsewhere", -1.0, "The same number carries a tag in another place."
)

_MAX_LINES = 5  # that are reported one by one
_REFERENCES = re.compile(r"\b(?:notes?|pages?|ref(?:erence)?s?|schedules?)\b", re.I)


def numbers_are_tagged(env: Environment) -> Conditions:
    """In inline XBRL, every number in a financial statement must carry a tag, and so must a number
    in a note's table where the rest of its row or column does."""
    tables = printed_tables(env)
    for table in tables:
        if table.figures and (table.is_statement or table.source.in_note):
            yield from list(_untagged(env, table)) or [passed(table)]
    if env.filing.page.surroundings:
        found = {fact.concept for t in tables if t.is_statement for _, fact in t.numbers}
        for statement in env.main_statements:
            lines = {name for name in env.shown(statement.role) if env.numbers_of(name)}
            if 2 * len(lines & found) <= len(lines):
                yield skip(None, "no table on the page holds this statement").at(statement.role)


def _untagged(env: Environment, table: PrintedTable) -> Iterator[Condition]:
    figures = [figure for figure in table.figures if figure.digits.strip("0.,")]
    tagged = [figure for figure in table.figures if figure.cell.has_tag]
    in_row, in_column = Counter(f.row for f in tagged), Counter(f.column for f in tagged)
    periods = {stated_period(figure.heading) for figure in tagged}
    rows: dict[int, list[Figure]] = {}
    columns: dict[int, list[Figure]] = {}
    for figure in figures:
        if figure.cell.has_tag:
            continue
        if in_column[figure.column]:
            rows.setdefault(figure.row, []).append(figure)
        elif table.is_statement and _heads_amounts(figure, periods):
            columns.setdefault(figure.column, []).append(figure)
    bare = Counter(figure.column for row in rows.values() for figure in row)
    concepts = {figure.row: fact.concept for figure, fact in table.numbers}
    labelled = _concepts_by_label(env, table) if rows else {}
    if len(rows) > _MAX_LINES:
        # So many are one habit or one omission. In a note, the team is left in doubt.
        every = [figure for row in rows.values() for figure in row]
        yield _failure(table, None, f'The table with "{words(every[0].label)}"', every)
        rows = {}
    for number, row in rows.items():
        evidence = (
            ROW_TAGGED if in_row[number] >= len(row) and _mostly(row, in_column, bare) else None,
            COLUMN_TAGGED if all(bare[f.column] == 1 < in_column[f.column] for f in row) else None,
        )
        if table.is_statement or any(evidence):
            is_repeat = all(figure.digits in _tagged_numbers(env) for figure in row)
            concept = concepts.get(number) or labelled.get(_key(row[0].label))
            line = f'The line "{words(row[0].label)}"' if row[0].label else "A line with no label"
            yield _failure(table, concept, line, row, *evidence).indicated_by(
                TAGGED_ELSEWHERE if is_repeat else None
            )
    for column in columns.values():
        yield _failure(table, None, f'The column "{words(column[0].heading)}"', column)


def _mostly(row: list[Figure], tagged: Counter[int], bare: Counter[int]) -> bool:
    """Whether the figures' columns are of a kind that the filer tags."""
    return all(tagged[figure.column] >= bare[figure.column] for figure in row)


def _tagged_numbers(env: Environment) -> set[str]:
    """As printed. Short ones recur by chance."""

    def collect() -> set[str]:
        printed = ((fact.printed or "").strip() for fact in env.filing.facts if fact.unit)
        return {digits for digits in printed if len(digits) > 3}

    return env.remember("tagged numbers", collect)


def _heads_amounts(figure: Figure, tagged: set[StatedPeriod | None]) -> bool:
    """Whether a column without a single tag is all that a period has, and not references."""
    period = stated_period(figure.heading)
    if period in tagged:
        return False
    is_amount = "%" not in figure.cell.text and not _REFERENCES.search(figure.heading)
    return bool(period and period.year and is_amount and len(figure.digits) > 2)


def _failure(
    table: PrintedTable,
    concept: str | None,
    what: str,
    figures: list[Figure],
    *evidence: Indicator | None,
) -> Condition:
    first = figures[0]
    shown = " and ".join(figure.cell.text for figure in figures[:4])
    if figures[4:]:
        shown += f" and {len(figures) - 4} more"
    elif len(figures) == 1 and first.heading:
        shown += f' under "{words(first.heading)}"'
    text = "{what} shows {shown} with no tag ({file}:{line}). Tag each number."
    where = {"file": table.source.file, "line": first.cell.line}
    return (
        fail(concept, text, what=what, shown=shown, **where)
        .at(table.role, detail=place(first))
        .indicated_by(IN_STATEMENT if table.is_statement else IN_NOTE, *evidence)
    )


def _concepts_by_label(env: Environment, table: PrintedTable) -> dict[str, str]:
    def index() -> dict[str, str]:
        labels = env.filing.dts.labels
        shown = env.shown(table.role) if table.role else {}
        return {_key(text): name for name in shown for text in labels.get(name, {}).values()}

    return env.remember_structure(("concepts by label", table.role), index)


def _key(label: str) -> str:
    return re.sub(r"\(.*?\)|\W", "", label.lower())
