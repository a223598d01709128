"""An element's start tag as it is written, with its own order, quotes and white space."""

import re
from collections.abc import Iterable
from statistics import mode
from typing import NamedTuple, Self
from xml.sax.saxutils import escape

_NAME = re.compile(r"<([^\s/>]+)")
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)(\s*=\s*)(["'])(.*?)\4""", re.S)
_QUOTES = {'"': "&quot;", "'": "&apos;"}


class Attribute(NamedTuple):
    space: str
    name: str
    equals: str
    quote: str
    value: str  # as written, so still escaped


class StartTag(NamedTuple):
    name: str
    attributes: tuple[Attribute, ...]
    close: str

    @classmethod
    def parse(cls, text: str) -> Self:
        name = _NAME.match(text)
        assert name
        attributes, at = [], name.end()
        while found := _ATTRIBUTE.match(text, at):
            attributes.append(Attribute(*found.groups()))
            at = found.end()
        return cls(name[1], tuple(attributes), text[at:])

    def __str__(self) -> str:
        written = (
            f"{a.space}{a.name}{a.equals}{a.quote}{a.value}{a.quote}" for a in self.attributes
        )
        return f"<{self.name}{''.join(written)}{self.close}"

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    def without(self, *names: str) -> Self:
        return self._replace(attributes=tuple(a for a in self.attributes if a.name not in names))

    def with_attribute(self, name: str, value: str, orders: Iterable[list[str]] = ()) -> Self:
        """A new one goes where other tags have it: `orders` are their names, best model first."""
        attributes, value = list(self.attributes), escape(value, _QUOTES)
        if name in self.names:
            at = self.names.index(name)
            attributes[at] = attributes[at]._replace(value=value)
        else:
            styles = [(a.space, a.equals, a.quote) for a in attributes] or [(" ", "=", '"')]
            space, equals, quote = mode(reversed(styles))
            new = Attribute(space, name, equals, quote, value)
            attributes.insert(self._position(name, orders), new)
        return self._replace(attributes=tuple(attributes))

    def _position(self, name: str, orders: Iterable[list[str]]) -> int:
        """After the last attribute that precedes it in the first model to have both."""
        precedes: dict[str, bool] = {}
        for order in (order for order in orders if name in order):
            for at, other in enumerate(order):
                precedes.setdefault(other, at < order.index(name))
        if not precedes:
            return len(self.attributes)
        return max((at for at, own in enumerate(self.names, 1) if precedes.get(own)), default=0)
