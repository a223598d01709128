"""A number in the form in which a page prints its numbers."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from auditflow.errors import EditError
from auditflow.xbrl.amounts import plain
from auditflow.xbrl.transforms import in_words
from auditflow.xbrl.values import local_name

# The transforms of every registry, by their names without hyphens.
_DECIMAL_MARKS = {
    **dict.fromkeys(("", "numdotdecimal", "numdotdecimalapos", "numcommadot", "numspacedot"), "."),
    **dict.fromkeys(
        ("numcommadecimal", "numcommadecimalapos", "numcomma", "numdotcomma", "numspacecomma"), ","
    ),
}
_ZEROS = ("fixedzero", "zerodash", "numdash")
_WORDS = "numwordsen"
_NEARBY = 40  # numbers, about a table of them, whose way of printing a zero counts


class Numeral(NamedTuple):
    """The text of a tag without the space around it, and its `format` attribute."""

    text: str
    format: str | None

    @property
    def transform(self) -> str:
        return local_name(self.format or "").strip().replace("-", "")

    @property
    def is_in_digits(self) -> bool:
        return self.transform in _DECIMAL_MARKS

    @property
    def is_dash(self) -> bool:
        return self.transform in _ZEROS and not any(map(str.isalnum, self.text))

    @property
    def parts(self) -> tuple[str, str]:
        """Before and after the decimal mark."""
        whole, _, fraction = self.text.partition(_DECIMAL_MARKS[self.transform])
        return whole, fraction

    @property
    def has_thousands(self) -> bool:
        return self.is_in_digits and sum(map(str.isdigit, self.parts[0])) > 3

    @property
    def separator(self) -> str:
        found = re.search(r"\d(\D+)\d", self.parts[0])
        return found[1] if found else ""


def renumbered(old: Numeral, amount: Decimal, others: Sequence[Numeral]) -> Numeral:
    """`old` for an amount that is not negative. `others` are the page's, nearest first."""
    if old.transform == _WORDS:
        return old._replace(text=_in_words(old.text, amount))
    if not (old.is_in_digits or old.transform in _ZEROS):
        raise EditError(f"AuditFlow cannot write a number in the format {old.format}")
    if not amount and (dash := next((n for n in others[:_NEARBY] if n.is_dash), None)):
        return dash
    if not old.is_in_digits:
        model = next((n for n in others if n.is_in_digits), Numeral("", None))
        old = Numeral("", model.format)
    whole, _, fraction = plain(amount).partition(".")
    old_whole, old_fraction = old.parts
    # Where `5.982` was typed for `5,982`, the places were never meant.
    is_mark_wrong = not fraction and whole == re.sub(r"\D", "", old.text) and len(old_fraction) == 3
    fraction = fraction.ljust(0 if is_mark_wrong else len(old_fraction), "0")
    if whole == "0" and old_fraction and not old_whole:
        whole = ""
    elif len(whole) > 3:
        old, whole = _grouped(old, whole, others)
    mark = _DECIMAL_MARKS[old.transform] if fraction else ""
    return old._replace(text=f"{whole}{mark}{fraction}")


def _grouped(old: Numeral, digits: str, others: Sequence[Numeral]) -> tuple[Numeral, str]:
    """Some software gives a tag a format only when it has a separator, so it may gain one."""
    layout = old.parts[0]
    if sum(map(str.isdigit, layout)) == len(digits):
        each = iter(digits)
        return old, re.sub(r"\d", lambda _: next(each), layout)
    alike = (n for n in others if n.has_thousands and old.format in (None, n.format))
    model = old if old.separator or (old.has_thousands and not old.format) else next(alike, old)
    grouped = f"{int(digits):,}".replace(",", model.separator)
    return old._replace(format=model.format), grouped


def _in_words(old: str, amount: Decimal) -> str:
    if amount != int(amount) or (words := in_words(int(amount))) is None:
        raise EditError(f"the page spells out {old!r}; reword it for {plain(amount)} by hand")
    return words.upper() if old.isupper() else words.capitalize() if old[0].isupper() else words
