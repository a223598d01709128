"""The words that are stored with a finding, for a search to look through."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from auditflow.xbrl.amounts import grouped

# People leave these out, or type another that looks the same.
APOSTROPHES = "'`\u00b4\u02bc\u2018\u2019"
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
PUNCTUATION = APOSTROPHES + DASHES + '"\u201c\u201d,.;:&/_()[]'

_UNPUNCTUATED = str.maketrans("", "", PUNCTUATION)
_AMOUNT = re.compile(r"[\d,.]+")


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def bare(word: str) -> str:
    """In lower case, without accents and punctuation. An amount keeps its decimal point."""
    word = word.casefold().strip(PUNCTUATION)
    if _AMOUNT.fullmatch(word):
        return word.replace(",", "")
    word = word.translate(_UNPUNCTUATED)
    return word if word.isascii() else unaccented(word)


def searchable(texts: Iterable[str | None]) -> str:
    """Each word once as it is written, and once bare unless it contains that form."""
    written = dict.fromkeys(" ".join(filter(None, texts)).casefold().split())
    forms = ((word, bare(html.unescape(word))) for word in written)
    return " ".join(written | dict.fromkeys(form for word, form in forms if form not in word))


class StatementLabels:
    """The labels that a run's statements show, which need not be a finding's own."""

    def __init__(self, layouts: Iterable[Mapping[str, Any]]) -> None:
        self._rows: dict[str, dict[tuple[str, ...], set[str]]] = {}
        for layout in layouts:
            for _, label, _, names, *_ in layout["rows"]:
                if names:
                    rows = self._rows.setdefault(names[-1], {})
                    rows.setdefault(tuple(names), set()).add(label)

    def of(self, finding: Mapping[Any, Any]) -> Iterator[str]:
        """Of its line and its members, and those of its focus."""
        for fact in filter(None, (finding, finding["focus"])):
            dimensions = fact["dimensions"] or {}
            own = [fact["concept"], *dimensions, *dimensions.values()]
            for name in own:
                for names, labels in self._rows.get(name, {}).items():
                    if set(names).issubset(own):
                        yield from sorted(labels)
            yield fact.get("statement") or ""
            if amount := fact.get("value"):  # a focus's, which the message need not name
                yield grouped(Decimal(amount))
