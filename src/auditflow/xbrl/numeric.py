"""Reading a numeric tag's value and precision."""

import re
from decimal import Decimal
from typing import Any

from auditflow.xbrl.amounts import MAX_PLACES
from auditflow.xbrl.contexts import UnreadableError
from auditflow.xbrl.values import INF, Decimals

# Python's own parsers also take 1_000 and other scripts' digits.
_NUMBER = re.compile(r"\s*[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,9})?\s*")
_INTEGER = re.compile(r"\s*[+-]?[0-9]{1,18}\s*")


def read_scale(tag: Any) -> int | None:
    if (text := tag.get("scale")) is None:
        return None
    if not _INTEGER.fullmatch(text) or abs(int(text)) > MAX_PLACES:
        raise UnreadableError(
            f"has the scale {text!r:.40}, which is not a whole number within {MAX_PLACES} of 0"
        )
    return int(text)


def read_sign(tag: Any, printed: str) -> str | None:
    if (sign := tag.get("sign")) is None:
        return None
    if sign != "-":  # Arelle would negate for any text, even "+"
        raise UnreadableError(f"has the sign {sign!r:.40}, where only '-' is allowed")
    if not tag.get("format") and printed.lstrip().startswith("-"):
        raise UnreadableError("has a minus both in its sign and in its text")
    return "-"


def read_value(tag: Any, printed: str) -> Decimal:
    """From the text, so that a float-typed concept stays exact and a breached facet is seen."""
    written = tag.get("format")
    try:
        value = Decimal(tag.value if written or _NUMBER.fullmatch(printed) else "NaN")
    except Exception:  # a transform may raise anything
        value = Decimal("NaN")
    if not value.is_finite():
        how = f" in the format {written}" if written else ""
        raise UnreadableError(f"has the value {printed!r:.40}, which is not a number{how}")
    if value.adjusted() > MAX_PLACES or int(value.as_tuple().exponent) < -MAX_PLACES:
        raise UnreadableError(f"has more than the limit of {MAX_PLACES} digits")
    return value


def read_decimals(tag: Any, value: Decimal) -> Decimals:
    decimals, precision = tag.get("decimals", "").strip(), tag.get("precision", "").strip()
    if decimals and precision:
        raise UnreadableError("has both a decimals and a precision attribute")
    if "INF" in (decimals, precision):
        return INF
    if not _INTEGER.fullmatch(decimals or precision):
        raise UnreadableError("has no valid decimals attribute")
    if decimals:
        places = int(decimals)
    elif int(precision) < 1:
        raise UnreadableError(f"has the precision {precision}, so none of its digits is known")
    elif not value:
        return INF  # XBRL 2.1, 4.6.6
    else:
        places = int(precision) - value.adjusted() - 1
    return max(-MAX_PLACES, min(places, MAX_PLACES))
