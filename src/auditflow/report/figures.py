"""Amounts and dates as a financial statement prints them."""

from datetime import date
from decimal import Context, Decimal

from auditflow.xbrl.amounts import plain
from auditflow.xbrl.values import Period

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DAYS_A_MONTH = 365.25 / 12
_MAX_PLACES = 8
_MAX_DIGITS = 24
_UNITS = {"pure": "ratio", "USD/shares": "USD a share"}


def amount(value: Decimal | str | None, negated: bool = False) -> str:
    """Negative amounts go in brackets. Text keeps the places that it has, unless it is zero."""
    if value is None:
        return ""
    number = Decimal(value if isinstance(value, str) else plain(value))
    if not number:
        return "0"
    digits = f"{number.copy_abs():,f}"
    if not -_MAX_PLACES <= number.adjusted() < _MAX_DIGITS:  # in full it would burst its table
        short = Context(prec=6).normalize(number.copy_abs())
        digits = f"{'' if short == number.copy_abs() else '≈ '}{short:E}"
    elif len(digits.partition(".")[2]) > _MAX_PLACES:  # a quotient
        short = Context(prec=max(6, number.adjusted() + 5)).plus(number.copy_abs())
        digits = f"{'' if short == number.copy_abs() else '≈ '}{short:,f}"
    return f"({digits})" if (number < 0) != negated else digits


def factor(weight: str) -> str:
    """What a weight does besides adding or subtracting. A ratio's weight is a reciprocal."""
    size = Decimal(weight).copy_abs()
    if len(weight.partition(".")[2]) > _MAX_PLACES or 0 < size < Decimal("0.01"):
        digits = len(size.as_tuple().digits)  # a rounded reciprocal gives back one digit fewer
        precision = min(13, digits - 1) if digits > 6 else 13
        return f"÷ {amount(Context(prec=precision).divide(1, size))}"
    return "" if size == 1 else f"\N{MULTIPLICATION SIGN} {amount(size)}"


def unit(name: str | None) -> str:
    return _UNITS.get(name or "", name or "")


def day(value: date | str | None) -> str:
    """A cover page's date is the filer's text, which need not be a date."""
    try:
        found = value if isinstance(value, date) else date.fromisoformat(value or "")
    except ValueError:
        return str(value or "")
    return f"{_MONTHS[found.month - 1]}\xa0{found.day},\xa0{found.year}"


def period(text: str | None) -> str:
    if not text or not (span := Period.parse(text)).start:
        return day(text)
    months = round(span.days / _DAYS_A_MONTH)
    # A fiscal year of 52 or 53 weeks is still called twelve months.
    if months and abs(span.days - months * _DAYS_A_MONTH) < 6:
        return f"{months} month{'s' * (months > 1)} ended {day(span.end)}"
    return dates(text)


def dates(text: str) -> str:
    return " to ".join(map(day, text.split("/")))
