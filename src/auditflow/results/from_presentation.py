"""Arranging a statement's facts in rows and columns, as its filer presents them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import zip_longest
from typing import Literal, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.duplicates import Aspects, agree, aspects
from auditflow.environment.presentation import Line, Presentation
from auditflow.results.layout import Cell, Column, Layout, Row
from auditflow.results.temporary_equity import equity_columns, only_repeat, outside_equity
from auditflow.rules.wording import readable
from auditflow.xbrl.amounts import plain
from auditflow.xbrl.values import Dimensions, Fact, Period, axes_in

MAX_COLUMNS = 8
_EQUITY_AXES = {"us-gaap:StatementEquityComponentsAxis", "us-gaap:PartnerCapitalComponentsAxis"}
_MAX_PADDED = 4  # places; some software claims 128 for an amount in whole dollars
_FEW_LINES = 4  # members that break down more lines than this get sections of their own

# Facts by the position of their line, their dimensions and their column's period.
Grid: TypeAlias = dict[tuple[int, Dimensions, Period], list[Fact]]
# Spans of time, by the date of the balance that opens them or closes them.
Spans: TypeAlias = dict[date | None, list[Period]]
# A line's cells, by the members that the row names and the unit, and then by column.
Variants: TypeAlias = dict[tuple[Dimensions, str | None], dict[int, list[Fact]]]
Block: TypeAlias = dict[int, Variants]  # by the line's position


def layout_citing(env: Environment, role: str, cited: set[int]) -> Layout:
    """With these facts in it, even in a column that would otherwise be left out."""
    presentation = _presentation(env, role)
    facts = [_facts(env, presentation, line, cited) for line in presentation.lines]
    return _layout(env, role, presentation, facts, cited)


def layout_of_numbers(env: Environment, role: str) -> Layout:
    """Without text."""
    return _layout(env, role, *_numbers(env, role), set())


def numbers_placed(env: Environment, role: str) -> tuple[list[Fact], set[int]]:
    """Those in that layout; and the ids of all that it admits, which may not find a column."""
    presentation, facts = _numbers(env, role)
    grid, _, _ = _arranged(env, role, presentation, facts, set())
    placed = [fact for cell in grid.values() for fact in cell]
    return placed, {fact.id for line in facts for fact in line}


def _numbers(env: Environment, role: str) -> tuple[Presentation, list[list[Fact]]]:
    presentation = _presentation(env, role)
    return presentation, [
        sorted(filter(presentation.admits, env.numbers_of(line.concept)), key=lambda f: f.id)
        for line in presentation.lines
    ]


def _presentation(env: Environment, role: str) -> Presentation:
    return env.remember_structure(("lines", role), lambda: Presentation(env, role))


def _layout(
    env: Environment,
    role: str,
    presentation: Presentation,
    facts: list[list[Fact]],
    cited: set[int],
) -> Layout:
    grid, periods, has_members_across = _arranged(env, role, presentation, facts, cited)
    if has_members_across:
        columns, rows = _members_across(presentation, grid, periods, cited)
    else:
        columns, rows = _periods_across(presentation, grid, periods)
    title = env.statement(role).title
    return Layout.model_construct(role=role, title=title, columns=columns, rows=rows)


def _arranged(
    env: Environment,
    role: str,
    presentation: Presentation,
    facts: list[list[Fact]],
    cited: set[int],
) -> tuple[Grid, list[Period], bool]:
    """The cells and the periods that are shown, and whether the columns are members."""
    grid = _grid(presentation, facts, cited)
    is_equity = env.statement(role).is_statement and _EQUITY_AXES & presentation.members.keys()
    if is_equity and any(line.is_opening for line in presentation.lines):
        periods = _chosen_periods(grid, cited, 2 * MAX_COLUMNS)
        grid = {key: cell for key, cell in grid.items() if key[2] in periods}
        if len({key[1] for key in grid}) <= 2 * MAX_COLUMNS:
            return grid, periods, True
    periods = _chosen_periods(grid, cited, MAX_COLUMNS)
    return {key: cell for key, cell in grid.items() if key[2] in periods}, periods, False


def _grid(presentation: Presentation, facts: list[list[Fact]], cited: set[int]) -> Grid:
    """A balance goes into each span of time that it opens or closes."""
    counts = Counter(fact.period for line in facts for fact in line)
    spans = [period for period in counts if period.start]
    flows = sum(counts[span] for span in spans)
    rolls_forward = any(line.is_opening for line in presentation.lines)
    if not rolls_forward and flows * 2 < counts.total():
        spans = []  # a balance sheet with a stray flow keeps its dates
    opening: Spans = {}
    closing: Spans = {}
    for span in spans:
        if span.start and span.start > date.min:
            opening.setdefault(span.start - timedelta(1), []).append(span)
        closing.setdefault(span.end, []).append(span)
    grid: Grid = {}
    for position, line in enumerate(presentation.lines):
        for fact in facts[position]:
            for period in _periods(line, fact, opening, closing, cited):
                grid.setdefault((position, fact.dimensions, period), []).append(fact)
    return grid


def _facts(env: Environment, presentation: Presentation, line: Line, cited: set[int]) -> list[Fact]:
    """Of duplicates that agree, the one that a finding cites stands for the others."""
    facts, found = env.facts_of(line.concept), []
    others = cited - {fact.id for fact in facts}
    copies: dict[Aspects, list[Fact]] = {}
    for fact in facts:
        if (key := aspects(fact)) not in copies:
            copies[key] = [copy for copy in env.duplicates(fact) if copy.id in others]
        twins = [t for t in (fact, *copies[key]) if t.id in cited and agree(t, fact)]
        if twins or presentation.admits(fact):
            found += twins or [fact]
    return sorted(dict.fromkeys(found), key=lambda fact: fact.id)


def _periods(
    line: Line, fact: Fact, opening: Spans, closing: Spans, cited: set[int]
) -> list[Period]:
    day = fact.period.end
    if not (day and fact.period.is_instant and closing):
        return [] if line.is_opening and not closing else [fact.period]
    opened, closed = opening.get(day, []), closing.get(day, [])
    if line.is_opening:
        return opened
    if line.is_closing and not closed:
        return [fact.period] if fact.id in cited and not opened else []
    return closed or [fact.period]


def _chosen_periods(grid: Grid, cited: set[int], limit: int) -> list[Period]:
    """Drops the thin columns that other statements' facts bleed into."""
    lines = dict.fromkeys((position, period) for position, _, period in grid)
    counts = Counter(period for _, period in lines)
    needed = _periods_needed(grid, cited, counts)
    fullest = max(counts.values(), default=0)
    full = [period for period, count in counts.most_common(limit) if count * 3 > fullest]
    return list(dict.fromkeys([*needed, *full]))[: max(limit, len(needed))]


def _periods_needed(grid: Grid, cited: set[int], counts: Counter[Period]) -> list[Period]:
    """For each cited fact, the fullest column that shows it."""
    places: dict[int, list[Period]] = {}
    for (_, _, period), facts in grid.items():
        for fact in facts:
            if fact.id in cited:
                places.setdefault(fact.id, []).append(period)
    return list(dict.fromkeys(max(found, key=counts.__getitem__) for found in places.values()))


def _periods_across(
    presentation: Presentation, grid: Grid, periods: list[Period]
) -> tuple[list[Column], list[Row]]:
    periods.sort(key=lambda p: (round(p.days / 30), -p.end.toordinal() if p.end else 0, str(p)))
    lines_of = Counter(dimensions for _, dimensions in {key[:2] for key in grid})
    sectioned = {axes_in(dimensions) for dimensions, n in lines_of.items() if n > _FEW_LINES}
    blocks: dict[Dimensions, Block] = {}
    for (position, dimensions, period), facts in grid.items():
        section, named = (dimensions, ()) if axes_in(dimensions) in sectioned else ((), dimensions)
        _place(blocks.setdefault(section, {}), position, named, periods.index(period), facts)
    rows: list[Row] = []
    titles = _told_apart(presentation, blocks)
    for section in sorted(blocks, key=presentation.order):
        if section:
            rows.append(Row("section", titles[section], names=_names(section)))
        rows += _rows(presentation, blocks[section])
    return [Column(str(period)) for period in periods], rows


def _members_across(
    presentation: Presentation, grid: Grid, periods: list[Period], cited: set[int]
) -> tuple[list[Column], list[Row]]:
    """A statement of equity: its components side by side, and one period below another."""
    periods.sort(key=lambda period: (str(period.end), period.days))
    apart = outside_equity(presentation.lines, grid)
    own = {members for _, members, _ in grid.keys() - apart}
    ordered = sorted(own, key=lambda d: (not d, presentation.order(d), d))
    headings = _told_apart(presentation, ordered)
    # None is the column of temporary equity, which is printed before equity proper.
    columns: list[Dimensions | None] = list(ordered)
    if not only_repeat(apart, grid, cited):
        columns.insert(min(map(columns.index, equity_columns(presentation.lines, grid))), None)
    blocks: dict[Period, Block] = {period: {} for period in periods}
    for place, facts in grid.items():
        position, members, period = place
        if (column := None if place in apart else members) in columns:
            _place(blocks[period], position, (), columns.index(column), facts)
    rows: list[Row] = []
    for period, block in blocks.items():
        rows += [Row("period", str(period)), *_rows(presentation, block)]
    return [Column(None, "Temporary equity" if d is None else headings[d]) for d in columns], rows


def _told_apart(presentation: Presentation, found: Iterable[Dimensions]) -> dict[Dimensions, str]:
    """Labels of members; and where two would read the same, the names in which they differ."""
    alike: dict[str, list[Dimensions]] = {}
    for members in dict.fromkeys(found):
        alike.setdefault(presentation.describe(members) or "Total", []).append(members)
    labels = {}
    for label, group in alike.items():
        common = set.intersection(*(set(_names(members)) for members in group))
        for members in group:
            own = ", ".join(name for name in _names(members) if name not in common)
            labels[members] = f"{label} ({own})" if own else label
    return labels


def _place(block: Block, position: int, named: Dimensions, column: int, facts: list[Fact]) -> None:
    for fact in facts:
        cells = block.setdefault(position, {}).setdefault((named, fact.unit), {})
        cells.setdefault(column, []).append(fact)


def _rows(presentation: Presentation, block: Block) -> Iterator[Row]:
    """A heading with nothing under it is left out, and a row is indented only under its own."""
    parents: list[Line] = []  # those that are shown, or will be once a line under them is
    shown = 0  # how many of them have their rows
    for position, line in enumerate(presentation.lines):
        parents = [parent for parent in parents if parent.depth < line.depth]
        shown = min(shown, len(parents))
        if variants := block.get(position):
            for depth, heading in enumerate(parents[shown:], shown):
                yield Row("heading", heading.label, depth, (heading.concept,))
            yield from _variant_rows(presentation, line._replace(depth=len(parents)), variants)
            shown = len(parents) + 1
        if variants or line.is_heading:
            parents.append(line)


def _variant_rows(presentation: Presentation, line: Line, variants: Variants) -> Iterator[Row]:
    """Members come above their total, and name its line. With no total, the line heads them."""
    has_total = not all(named for named, _ in variants)
    if not has_total:
        yield Row("heading", line.label, line.depth, (line.concept,))
    item = line.label.removeprefix("Total ")
    members = _told_apart(presentation, (named for named, _ in variants if named))
    for named, unit in sorted(variants, key=lambda v: (not v[0], presentation.order(v[0]))):
        own = line
        if named and has_total:
            own = line._replace(label=f"{item[:1].upper()}{item[1:]}: {members[named]}")
        elif named:
            own = line._replace(label=members[named], depth=line.depth + 1)
        yield from _line_rows(own, named, variants[named, unit])


def _line_rows(line: Line, named: Dimensions, cells: dict[int, list[Fact]]) -> Iterator[Row]:
    """More than one only where duplicates conflict."""
    label, depth = line.label, line.depth
    for facts in zip_longest(*cells.values()):
        shown = [(column, fact) for column, fact in zip(cells, facts, strict=True) if fact]
        unit = shown[0][1].unit
        kind: Literal["line", "total", "text"] = "total" if line.is_total and not named else "line"
        values = tuple(Cell(column, fact.id, cell_text(fact)) for column, fact in shown)
        names = (line.concept, *_names(named))
        yield Row(kind if unit else "text", label, depth, names, line.is_negated, unit, values)


def cell_text(fact: Fact) -> str | None:
    if fact.value is None:
        text = None if fact.text is None else " ".join(readable(fact.text[:400]).split())
        return text if text is None or len(text) <= 60 else f"{text[:60]}…"
    whole, _, fraction = plain(fact.value).partition(".")
    places = 2 if "/" in (fact.unit or "") else 0  # an amount per share shows its cents
    if 0 < fact.decimals <= _MAX_PADDED:
        places = max(places, int(fact.decimals))
    return f"{whole}.{fraction.ljust(places, '0')}".rstrip(".")


def _names(dimensions: Dimensions) -> tuple[str, ...]:
    return tuple(name for pair in dimensions for name in pair)
