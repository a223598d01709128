"""The SEC's inline XBRL transforms (`ixt-sec`), which Arelle does not include.

Each turns the text that a reader sees into the value of a fact, or raises ValueError. They are
more forgiving than EDGAR about case, spacing, punctuation and variants of a name: an audit
loses more by dropping a fact whose meaning is plain than by reading it. Validation uses
`strict_transforms.py`.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache

from auditflow.xbrl import places

NAMESPACE = "http://www.sec.gov/inlineXBRL/transformation/2015-08-31"

_DAYS_IN_MONTH = Decimal("30.4375")  # 365.25 / 12, as the SEC defines it

_SMALL = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14,
    "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19,
}  # fmt: skip
_TENS = {
    "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}  # fmt: skip
# Largest first: a number is split at its largest scale word.
_SCALES = {
    "quintillion": 10**18, "quadrillion": 10**15, "trillion": 10**12, "billion": 10**9,
    "million": 10**6, "thousand": 10**3, "hundred": 100,
}  # fmt: skip
_ZEROS = {"no", "none", "nil", "zero"}

_QUARTER_ENDS = {
    word: end
    for end, words in {
        "03-31": ("1", "1st", "first"),
        "06-30": ("2", "2nd", "second"),
        "09-30": ("3", "3rd", "third"),
        "12-31": ("4", "4th", "fourth", "last"),
    }.items()
    for word in words
}

_BALLOT_BOXES = {"☐": False, "☑": True, "☒": True}

_FILER_CATEGORIES = ("Large Accelerated Filer", "Accelerated Filer", "Non-accelerated Filer")

# Words that may be added to a name or left out of it without changing what it names.
_FILLERS = {"the", "of", "and", "inc", "llc"}
_FORMS_OF_STATE = (
    r"^(?:(?:federal|federative|islamic|united|peoples) )?"
    r"(?:republic|kingdom|commonwealth|(?:federated )?states?|province|(?:grand )?duchy) "
)


def _duration(*units: tuple[str, int | Decimal]) -> Callable[[str], str]:
    """A transform of a decimal count, whose fraction spills into each smaller unit in turn.

    A unit is its xs:duration letter, and how many of it make the unit before. What is left
    after the last is dropped, not rounded, because EDGAR drops it.
    """

    def transform(text: str) -> str:
        if not re.fullmatch(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)", text.strip()):
            raise ValueError(f"{text!r} is not a decimal number")
        number = Decimal(text.strip())
        rest, parts = abs(number), ""
        for letter, size in units:
            rest *= size
            whole = int(rest)
            rest -= whole
            if whole or not parts:
                parts += f"T{whole}H" if letter == "H" else f"{whole}{letter}"
        is_negative = number < 0 and re.search("[1-9]", parts)
        return f"-P{parts}" if is_negative else f"P{parts}"

    return transform


def _words(text: str) -> list[str]:
    """Lower-case words, split at spaces, commas and any of Unicode's dashes."""
    spaced = "".join(" " if c == "," or unicodedata.category(c) == "Pd" else c for c in text)
    words = spaced.lower().split()
    # A dash in front is a minus sign, which must not vanish as a separator would.
    return words if spaced[: len(text) - len(text.lstrip()) + 1].strip() else []


def _positive(words: list[str]) -> int | None:
    for name, scale in _SCALES.items():
        if name in words:
            at = words.index(name)
            head, tail = words[:at], words[at + 1 :]
            count = _positive(head)
            rest = _positive(tail[1:] if tail[0] == "and" else tail) if tail else 0
            if count is None or rest is None or rest >= scale:
                return None
            return count * scale + rest
    match words:
        case [word]:
            return _SMALL.get(word) or _TENS.get(word)
        case [tens, ones] if tens in _TENS and _SMALL.get(ones, 10) < 10:
            return _TENS[tens] + _SMALL[ones]
    return None


def _number(words: list[str]) -> int | None:
    return 0 if len(words) == 1 and words[0] in _ZEROS else _positive(words)


def _number_in_words(text: str) -> str:
    number = _number(_words(text))
    if number is None:
        raise ValueError(f"{text!r} is not a whole number in English words")
    return str(number)


def in_words(number: int) -> str | None:
    """What `numwordsen` reads as this number. None from a hundred up, where styles differ."""
    words = {value: word for word, value in (_SMALL | _TENS).items()} | {0: "zero"}
    if number in words or not 0 < number < 100:
        return words.get(number)
    return f"{words[number - number % 10]}-{words[number % 10]}"


def _duration_in_words(text: str) -> str:
    misfit = ValueError(f"{text!r} is not a duration in years, months and days")
    words = [word.removesuffix("s") for word in _words(text)]
    counts: dict[str, int] = {}
    for unit, letter in (("year", "Y"), ("month", "M"), ("day", "D")):
        if unit not in words:
            continue
        at = words.index(unit)
        start = 1 if counts and words[0] == "and" else 0
        amount, words = words[start:at], words[at + 1 :]
        count = int(amount[0]) if len(amount) == 1 and amount[0].isdecimal() else _number(amount)
        if count is None:
            raise misfit
        counts[letter] = count
    if words or not counts:
        raise misfit
    return "P" + ("".join(f"{n}{letter}" for letter, n in counts.items() if n) or "0D")


def _quarter_end(text: str) -> str:
    tokens = re.findall(r"[0-9]+(?:st|nd|rd|th)?|[a-z]+", text.lower())
    marks = [token for token in tokens if token in _QUARTER_ENDS or token[0].isdigit()]
    if len(marks) == 2:
        for year, quarter in (marks, marks[::-1]):
            if len(year) == 4 and year.isdigit() and quarter in _QUARTER_ENDS:
                return f"{year}-{_QUARTER_ENDS[quarter]}"
    raise ValueError(f"{text!r} is not a quarter and a year")


def _ballot_box(ticked: str, empty: str) -> Callable[[str], str]:
    def transform(text: str) -> str:
        if text.strip() not in _BALLOT_BOXES:
            raise ValueError(f"{text!r} is not a ballot box")
        return ticked if _BALLOT_BOXES[text.strip()] else empty

    return transform


def _key(name: str) -> str:
    """A name without its case, accents, punctuation and filler words."""
    bare = re.sub(r"[\u0300-\u036f.'\u2019]", "", unicodedata.normalize("NFKD", name).lower())
    return " ".join(word for word in re.findall(r"\w+", bare) if word not in _FILLERS)


def _code_of(kind: str, table: Callable[[], Mapping[str, str]]) -> Callable[[str], str]:
    """A transform from a name to its code. The table is indexed on first use."""

    @cache
    def index() -> dict[str, str]:
        return {_key(name): code for name, code in table().items()}

    def transform(text: str) -> str:
        key = _key(text)
        # The full name comes first: the two Congos and the two Koreas differ only in their forms.
        code = index().get(key) or index().get(re.sub(_FORMS_OF_STATE, "", key))
        if code is None:
            raise ValueError(f"{text!r} is not the name of {kind}")
        return code

    return transform


TRANSFORMS: dict[str, Callable[[str], str]] = {
    "duryear": _duration(("Y", 1), ("M", 12), ("D", _DAYS_IN_MONTH)),
    "durmonth": _duration(("M", 1), ("D", _DAYS_IN_MONTH)),
    "durweek": _duration(("D", 7)),
    "durday": _duration(("D", 1), ("H", 24)),
    "durhour": _duration(("H", 1)),
    "durwordsen": _duration_in_words,
    "numwordsen": _number_in_words,
    "numinf": lambda _: "INF",
    "numneginf": lambda _: "-INF",
    "numnan": lambda _: "NaN",
    "datequarterend": _quarter_end,
    "boolballotbox": _ballot_box("true", "false"),
    "yesnoballotbox": _ballot_box("Yes", "No"),
    "exchnameen": _code_of("an exchange", places.exchanges),
    "stateprovnameen": _code_of("a US state or Canadian province", places.states_and_provinces),
    "countrynameen": _code_of("a country", places.countries),
    "edgarprovcountryen": _code_of("a Canadian province or a country", places.edgar_places),
    "entityfilercategoryen": _code_of(
        "a filer category", lambda: {name: name for name in _FILER_CATEGORIES}
    ),
}
