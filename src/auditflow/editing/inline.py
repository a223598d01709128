"""Changing a number's tag on an inline page, as the page's other tags are written."""

import re
from decimal import Decimal
from functools import cached_property
from html import unescape
from xml.sax.saxutils import escape

from auditflow.editing.document import Document
from auditflow.editing.numerals import Numeral, renumbered
from auditflow.errors import EditError
from auditflow.results.changes import new_figure, new_scale
from auditflow.results.edits import FactEdit
from auditflow.xbrl.markup import Element

# Workiva's, the commonest, for an attribute that no other tag of the page has.
_USUAL_ORDER = ["unitRef", "contextRef", "decimals", "sign", "name", "format", "scale", "id"]
_VOTERS = 7
_MARKUP = re.compile(r"(<!--.*?-->|<!\[CDATA\[|\]\]>|<(?:[^>\"']|\"[^\"]*\"|'[^']*')*>)", re.S)


class InlineTag:
    def __init__(self, document: Document, element: Element) -> None:
        self._document, self._element = document, element

    def write_value(self, edit: FactEdit) -> None:
        assert edit.before
        old, new = edit.before.value, edit.after.value
        if old is None or new is None:
            raise EditError("a nil tag prints no number; change the page and the tag by hand")
        if (scale := new_scale(edit)) is not None:
            self.set("scale", str(scale) if scale or self._writes_scale_0() else None)
        if (figure := new_figure(edit)) is not None:
            self._print(figure)
        self.set("sign", "-" if new < 0 else None)

    def set(self, name: str, value: str | None) -> None:
        """None takes the attribute away."""
        tag = self._document.start_tag(self._element)
        if value is None:
            tag = tag.without(name)
        else:
            tag = tag.with_attribute(name, value, self._orders(tag.names, name))
        self._document.set_start_tag(self._element, tag)

    def _orders(self, own: list[str], name: str) -> list[list[str]]:
        """The attributes of the tags that have this one, most similar first."""
        wanted = {*own, name}
        orders = [list(map(str, other.attrib)) for other in self._others if name in other.attrib]
        orders.sort(key=lambda order: set(order) != wanted)
        if not orders:
            return [_usual_order(own, name)]
        # The very nearest may have been edited by hand.
        return [max(orders[:_VOTERS], key=orders[:_VOTERS].count), *orders]

    @cached_property
    def _others(self) -> list[Element]:
        """The page's other numbers, nearest first."""
        numbers = [tag for tag in self._document.facts if tag.get("unitRef") and _numeral(tag).text]
        at = numbers.index(self._element) if self._element in numbers else 0
        ranked = sorted(enumerate(numbers), key=lambda pair: abs(pair[0] - at))
        return [tag for _, tag in ranked if tag is not self._element]

    def _writes_scale_0(self) -> bool:
        """Whether the most similar tag that has no scale says so."""
        own = self._element

        def difference(other: Element) -> tuple[bool, ...]:
            in_digits = _numeral(other).is_in_digits != _numeral(own).is_in_digits
            return in_digits, *(other.get(name) != own.get(name) for name in ("name", "unitRef"))

        unscaled = [tag for tag in self._others if not tag.get("scale", "").strip("+-0 ")]
        return not unscaled or "scale" in min(unscaled, key=difference).attrib

    def _print(self, figure: Decimal) -> None:
        old = _numeral(self._element)
        new = renumbered(old, figure, list(map(_numeral, self._others)))
        # Tags that lie in one another share their text, and must have one format.
        outer = [self._element, *self._element.iterancestors(self._element.tag)][-1]
        *_, inner = nest = list(outer.iter(self._element.tag))
        content = _with_text(self._document.content(inner), new.text)
        self._document.set_content(inner, content)
        if new.format != old.format:
            for tag in nest:
                InlineTag(self._document, tag).set("format", new.format)


def _usual_order(own: list[str], name: str) -> list[str]:
    """Other software has a sign after the decimals too, whatever precedes those."""
    if name == "sign" and "decimals" in own:
        return [*own[: own.index("decimals") + 1], name]
    return _USUAL_ORDER


def _numeral(tag: Element) -> Numeral:
    return Numeral("".join(map(str, tag.itertext())).strip(), tag.get("format"))


def _with_text(content: str, new: str) -> str:
    """Keeps the markup and the space in the content, and how it spells a separator."""
    pieces = _MARKUP.split(content)
    texts = [re.findall(r"&[^;]+;|.", piece, re.S) for piece in pieces[::2]]
    places = [(text, at) for text in texts for at in range(len(text))]
    spelled = {unescape(text[at]): text[at] for text, at in places}
    printed = [n for n, (text, at) in enumerate(places) if unescape(text[at]).strip()]
    if not printed:
        raise EditError("the tag prints nothing; change the page and the tag by hand")
    places = places[printed[0] : printed[-1] + 1]
    characters = [spelled.get(character, escape(character)) for character in new]
    # Aligned at the right, as figures are: the first place takes what is left over.
    for text, at in reversed(places[1:]):
        text[at] = characters.pop() if characters else ""
    text, at = places[0]
    text[at] = "".join(characters)
    pieces[::2] = map("".join, texts)
    return "".join(pieces)
