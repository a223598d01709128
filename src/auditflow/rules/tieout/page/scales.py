"""Tags' scales against the headings, the cells and the words around them."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.page import Figure, PrintedTable, printed_tables
from auditflow.environment.page_headings import POWERS, StatedScale, stated_scale
from auditflow.rules.kit import Condition, Conditions, fail, require
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.family import numerical, structural
from auditflow.rules.tieout.page.places import once_each, passed, place
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.page import Surroundings
from auditflow.xbrl.values import Fact

HEADING = structural("scale_in_heading", 0.5, "The table's heading gives the scale.")
NO_HEADING = structural("scale_not_in_heading", -1.5, "No heading gives this figure's scale.")
PER_SHARE = structural("per_share_unscaled", 2.0, "An amount per share is printed as it is.")
WORD = structural("scale_in_words", 4.0, "The word or sign beside the number gives its scale.")
COVER = structural("cover_unscaled", 3.0, "The cover prints its numbers in full.")
NO_WORD = structural("scale_not_in_words", -1.0, "No word near the number gives it a scale.")
ROW_DIFFERS = numerical("row_scaled_otherwise", 3.0, "The rest of its row has the other scale.")
COLUMN_DIFFERS = numerical(
    "column_scaled_otherwise", 2.0, "The rest of its column has the other scale."
)
ROW_ALIKE = numerical("row_scaled_alike", -1.0, "The rest of its row has the same scale.")
EXEMPT = numerical(
    "may_be_exempt", -3.0, "It reads as a price or a rate, which a heading's scale leaves out."
)
UNUSUAL = numerical(
    "scale_unusual_in_text", 2.5, "The filing's other numbers in text do not have this scale."
)

Kind: TypeAlias = Literal["money", "shares", "per share", "other"]

_WORDS = {**POWERS, "%": -2, "percent": -2, "per cent": -2, "cent": -2, "basis point": -4, "bp": -4}
_WORD_AFTER = re.compile(rf"\)?[ -]?\)?({'|'.join(_WORDS)})(?:(?<=%)|s?\b)", re.I)
_ANY_WORD = re.compile("|".join(_WORDS))
_ABBREVIATIONS = {"k": 3, "m": 6, "mm": 6, "mn": 6, "mil": 6, "b": 9, "bn": 9}
_ABBREVIATION = re.compile(rf"({'|'.join(_ABBREVIATIONS)})\b")
_RATE = re.compile(r"\bper\b|\bprice|average|\bpar\b", re.I)
_DIGITS = re.compile(r"[\d,]*\.?\d+")
_NAMES = {0: "units", 3: "thousands", 6: "millions", 9: "billions", -2: "hundredths"}


class _Scaled(NamedTuple):
    figure: Figure
    fact: Fact
    scale: int
    kind: Kind


def scales_match_headings(env: Environment) -> Conditions:
    """In a table, a tag's scale must be the heading's, and that of the cells around it."""
    return once_each(_in_tables(env))


def _in_tables(env: Environment) -> Conditions:
    for table in printed_tables(env):
        numbers = [
            _Scaled(figure, fact, _scale(fact), _kind(env, fact))
            for figure, fact in table.numbers
            if fact.value
        ]
        if numbers:
            yield from list(_table_failures(env, table, numbers)) or [passed(table)]


def _table_failures(
    env: Environment, table: PrintedTable, numbers: list[_Scaled]
) -> Iterator[Condition]:
    rows: dict[object, Counter[int]] = {}
    columns: dict[object, Counter[int]] = {}
    for figure, fact, scale, _ in numbers:
        rows.setdefault((figure.row, fact.concept, fact.unit), Counter())[scale] += 1
        columns.setdefault((figure.column, fact.unit), Counter())[scale] += 1
    caption = _caption(table)
    starts = {figure.row for figure in table.figures}
    lower_down = {
        power
        for row, cell in table.captions
        if row > numbers[0].figure.row and row not in starts
        for power in (stated_scale(cell.text) or ())[:2]
    }
    alike: dict[object, list[tuple[_Scaled, Condition]]] = {}
    for number in numbers:
        figure, fact, scale, kind = number
        in_row = rows[figure.row, fact.concept, fact.unit]
        row = _others(in_row, scale)
        column = _others(columns[figure.column, fact.unit], scale)
        right, base, why = _implied(number, caption, row, column)
        if right is None or right == scale:
            continue
        if row != right and base is HEADING and scale in lower_down:
            continue  # a part of the table has a scale of its own
        if base is NO_HEADING and column is None and scale < right and in_row.total() == 2:
            continue  # of two cells that differ, and no more, the larger is taken to be wrong
        is_rate = (
            kind == "money" and scale == 0 and _RATE.search(f"{figure.label} {figure.heading}")
        )
        condition = _failure(fact, figure.cell.text, scale, right, why).indicated_by(
            base,
            ROW_DIFFERS if row == right else None,
            ROW_ALIKE if row == scale and column == right else None,
            COLUMN_DIFFERS if column == right else None,
            EXEMPT if is_rate and row != right else None,
        )
        # What the neighbours share is one mistake, in the heading or in a whole line's tags.
        key = (kind, scale, right) if scale in (row, column) and row != right else fact.id
        alike.setdefault(key, []).append((number, condition.at(table.role, detail=place(figure))))
    for (_, condition), *others in alike.values():
        if others:
            condition.text += f" {len(others)} more in the table have the same scale."
        yield condition.citing(related=[number.fact for number, _ in others])


def _implied(
    number: _Scaled, caption: StatedScale | None, row: int | None, column: int | None
) -> tuple[int | None, Indicator, str]:
    """The scale that the page gives a figure, and what gives it."""
    figure, _, scale, kind = number
    if "%" in figure.cell.text:
        return -2, WORD, "as a percentage"
    if kind == "per share" and scale != -2:  # which is cents
        return 0, PER_SHARE, "per share"
    heading = stated_scale(figure.label) or stated_scale(figure.heading) or caption
    if heading and kind in ("money", "shares"):
        stated = heading.money if kind == "money" else heading.shares
        if stated is not None:
            return stated, HEADING, f'under "{heading.words}"'
        # Shares are either in the heading's scale or in full.
        if heading.money == scale and row in (None, scale) and heading.money:
            return None, NO_HEADING, ""
    if row is not None and row != scale and column != scale:
        return row, NO_HEADING, f"in a row of {_name(row)}"
    if column is not None and row != scale and kind != "other":
        return column, NO_HEADING, f"in a column of {_name(column)}"
    return None, NO_HEADING, ""


def _others(scales: Counter[int], own: int) -> int | None:
    """The scale that most of the other cells have."""
    if len(scales) == 1:
        return own if scales[own] > 1 else None
    others = ((scale, count - (scale == own)) for scale, count in scales.items())
    total = scales.total() - 1
    return next((scale for scale, count in others if 3 * count >= 2 * total), None)


def _caption(table: PrintedTable) -> StatedScale | None:
    """The scale of the whole table: at its top, or else just above it."""
    first = table.figures[0] if table.figures else None
    for row, cell in table.captions:
        if first and row < first.row and cell.first < first.cell.first:
            return stated_scale(cell.text)
    for distance, paragraph in enumerate(reversed(table.source.above)):
        if stated := stated_scale(paragraph[-200:]):
            return stated if len(paragraph) < 200 or not distance else None
        if len(paragraph) > 120:
            break
    return None


def scales_match_words(env: Environment) -> Conditions:
    """In running text and on the cover, a tag's scale must be that of the word after it."""
    tables = printed_tables(env)
    figures = {fact.id for table in tables for _, fact in table.numbers}
    in_table: dict[int, set[int | None]] = {}
    for table in tables:
        ids = (id for row in table.source.rows for cell in row for id in cell.facts)
        in_table |= dict.fromkeys(ids, _scales_in(table))
    surroundings = env.filing.page.surroundings
    bare: list[Fact] = []
    for fact in env.filing.facts:
        if not fact.value or fact.id in figures or fact.id not in surroundings:
            continue
        around, scale = surroundings[fact.id], _scale(fact)
        if word := _WORD_AFTER.match(around.after):
            right = _WORDS[word[1].lower()]
            shown = f"{fact.printed} {word[0].strip(' -)')}".replace(" %", "%")
            # A concept may be measured in points or in cents, and is then no percentage.
            holds = scale == right or (right < 0 == scale and _counts_hundredths(env, fact))
            condition = require(True, fact) if holds else _failure(fact, shown, scale, right, "")
            yield condition.at(detail=_excerpt(fact, around)).indicated_by(WORD)
        elif not scale or scale not in _scales_near(around):
            bare.append(fact)
    habits = Counter((_kind(env, fact), _scale(fact)) for fact in bare)
    in_tables = Counter(fact.scale for table in tables for _, fact in table.numbers)
    usual = max(in_tables, key=in_tables.__getitem__, default=None)
    for fact in bare:
        scale, kind = _scale(fact), _kind(env, fact)
        if scale and kind != "per share" and scale in in_table.get(fact.id, ()):
            continue
        if scale == 0:
            yield require(True, fact).at(detail=_excerpt(fact, surroundings[fact.id]))
            continue
        base = COVER if fact.concept.startswith("dei:") else NO_WORD
        if kind == "per share":
            base = PER_SHARE
        elif base is NO_WORD and (habits[kind, scale] > 2 or (kind, scale) == ("other", -2)):
            continue  # some filers say once that all their amounts are in thousands
        condition = _failure(fact, fact.printed or "", scale, 0, "with no scale beside it")
        # A footnote to a table may share the table's scale.
        is_unusual = habits[kind, scale] == 1 < habits[kind, 0] and (kind, scale) != (
            "money",
            usual,
        )
        yield condition.at(detail=_excerpt(fact, surroundings[fact.id])).indicated_by(
            base, UNUSUAL if is_unusual else None
        )


def _scales_near(around: Surroundings) -> set[int | None]:
    """Those of words that may serve several numbers: `from $1.2 to $1.5 billion`."""
    scales: set[int | None] = {_WORDS[word] for word in _ANY_WORD.findall(around.after.lower())}
    if short := _ABBREVIATION.match(around.after.lower()):
        scales |= {3, 6} if short[1] == "m" else {_ABBREVIATIONS[short[1]]}
    if "¢" in around.after:
        scales.add(-2)
    return scales.union((stated_scale(around.before) or ())[:2])


def _scales_in(table: PrintedTable) -> set[int | None]:
    """Those that a number among the table's words may have taken from it."""
    captions = (_caption(table), *(stated_scale(cell.text) for _, cell in table.captions))
    stated = {power for caption in captions if caption for power in (caption.money, caption.shares)}
    return stated | {fact.scale for _, fact in table.numbers}


def _counts_hundredths(env: Environment, fact: Fact) -> bool:
    concept = env.concept(fact.concept)
    is_ratio = concept and not {"percentItemType", "pureItemType"}.isdisjoint(concept.types)
    return not is_ratio and _kind(env, fact) == "other"


def _excerpt(fact: Fact, around: Surroundings) -> str:
    return f"{around.before[-30:]} {fact.printed}".strip()


def _kind(env: Environment, fact: Fact) -> Kind:
    unit = (fact.unit or "").lower()
    if unit.endswith("shares"):
        return "per share" if "/" in unit else "shares"
    return "money" if env.is_monetary(fact.concept) else "other"


def _scale(fact: Fact) -> int:
    """From the value where the printed digits allow, so that a repair of the value is seen."""
    printed = (fact.printed or "").strip()
    if "comma" not in (fact.format or "") and _DIGITS.fullmatch(printed):
        shown = Decimal(printed.replace(",", ""))
        scale = fact.amount.adjusted() - shown.adjusted()
        if EXACT.scaleb(shown, scale) == fact.amount.copy_abs():
            return scale
    return fact.scale or 0


def _name(scale: int) -> str:
    return _NAMES.get(scale, f"scale {scale}")


def _failure(fact: Fact, shown: str, scale: int, right: int, why: str) -> Condition:
    text = (
        "{reported}, but the page shows {shown}, which is {meant}. "
        "Change the tag's scale from {scale} to {right}, or correct the page."
    )
    meant = EXACT.scaleb(fact.amount, right - scale)
    shown = f"{shown} {why}".strip()
    condition = fail(fact, text, shown=shown, meant=meant, scale=scale, right=right)
    condition.expected = meant
    return condition
