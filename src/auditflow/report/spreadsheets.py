"""CSV and XLSX, in which numbers are numbers and a filing's text is never a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from auditflow.report.terminal import safe
from auditflow.xbrl.amounts import plain

Value: TypeAlias = str | Decimal | int | float | bool | None

MAX_ROWS = 2**20 - 1  # of a sheet, below its header
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_EXCEL_DIGITS = 15
_WIDTHS = range(9, 61)


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Value]]) -> bytes:
    """With a byte-order mark, without which Excel garbles accented names."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_csv_field(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_field(value: Value) -> object:
    if isinstance(value, str):
        text = safe(value)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    if isinstance(value, bool):
        return str(value).lower()
    return plain(value) if isinstance(value, Decimal) else value


def to_xlsx(sheets: Iterable[Sheet]) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": True}) as book:
        # A fixed date, so that the same findings give the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1)})
        for sheet in sheets:
            _write_sheet(book, sheet)
    return data.getvalue()


def _write_sheet(book: Any, sheet: Sheet) -> None:
    page = book.add_worksheet(sheet.name)
    titles = [name.replace("_", " ").capitalize() for name in sheet.header]
    page.write_row(0, 0, titles, book.add_format({"bold": True, "bottom": 1}))
    whole = book.add_format({"num_format": "#,##0_);(#,##0)"})
    fraction = book.add_format({"num_format": "#,##0.00########_);(#,##0.00########)"})
    widths, last = [len(title) + 2 for title in titles], 0
    for last, row in enumerate(sheet.rows, 1):
        for column, value in enumerate(row):
            if value is None:
                continue
            if isinstance(value, Decimal):
                value, style = _exactly(value), whole if value == int(value) else fraction
            else:
                style = None
            if isinstance(value, str):
                _write_text(page, last, column, safe(value))
            else:
                page.write(last, column, value, style)
            widths[column] = max(widths[column], len(str(value)) + (5 if style else 0))
    for column, width in enumerate(widths):
        page.set_column(column, column, min(max(width + 2, _WIDTHS[0]), _WIDTHS[-1]))
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, last, len(titles) - 1)


def _write_text(page: Any, row: int, column: int, text: str) -> None:
    # XlsxWriter copies a string of this shape into the file as XML.
    looks_rich = text.startswith("<r>") and text.endswith("</r>")
    page.write_string(row, column, f" {text}" if looks_rich else text)


def _exactly(amount: Decimal) -> Decimal | str:
    """An amount that Excel would round is kept whole, as text."""
    text = plain(amount)
    return amount if len(text.replace(".", "").strip("-0")) <= _EXCEL_DIGITS else text
