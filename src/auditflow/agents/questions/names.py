"""Finding the lines and members that plain words name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from auditflow.agents.questions.keywords import plain_words
from auditflow.agents.questions.terms import TERMS
from auditflow.agents.questions.vocabulary import is_filler
from auditflow.environment import Environment
from auditflow.environment.presentation import plain_label
from auditflow.xbrl.values import concepts, local_name

_TOO_GENERAL = ("", "other", "net")
_MAX_LOOSE = 4  # lines; words that fit more name none of them
_Index = dict[tuple[str, ...], set[str]]


class Name(NamedTuple):
    words: str
    candidates: tuple[str, ...]  # concepts or members
    is_ranked: bool = False  # only the first that has figures is meant
    is_loose: bool = False  # the words are only a part of its label


class Names(NamedTuple):
    lines: tuple[Name, ...]
    members: tuple[Name, ...]
    rest: str  # the text without them


def names_in(env: Environment, text: str) -> Names:
    """The longest first, so that "total current assets" does not also mean "assets"."""
    lines, members = _index(env)
    terms = [(m, list(_ranked(env, m[0], TERMS[t]))) for t in TERMS for m in _matches(t, text)]
    found = [(match, False, names) for match, names in terms if names]
    for is_member, index in enumerate((lines, members)):
        found += [(m, bool(is_member), [name]) for m, name in _labelled(index, text)]
    taken: list[tuple[int, bool, Name]] = []
    for match, of_member, names in sorted(found, key=lambda each: -len(each[0][0])):
        start, end = match.span()
        if text[start:end] == match[0]:
            taken += [(start, of_member, name) for name in names]
            text = text[:start] + " " * (end - start) + text[end:]
    taken.sort()
    return Names(
        tuple(name for _, of_member, name in taken if not of_member),
        tuple(name for _, of_member, name in taken if of_member),
        text,
    )


def lines_with(env: Environment, words: Sequence[str]) -> list[str]:
    return _having(_index(env)[0], words)


def members_with(env: Environment, words: Sequence[str]) -> list[str]:
    return _having(_index(env)[1], words)


def loosely_named(words: Sequence[str], found: Sequence[str]) -> Name | None:
    # A usual term means a total, for which a line with the word in its label is no stand-in.
    is_term = any(re.fullmatch(term, " ".join(words)) for term in TERMS)
    is_narrow = 0 < len(found) <= _MAX_LOOSE and not is_term
    return Name(" ".join(words), tuple(found), is_loose=True) if is_narrow else None


def _having(index: _Index, words: Sequence[str]) -> list[str]:
    """Those with all these words in one of their labels, the shortest label first."""
    wanted = set(map(_stem, words))
    fitting = sorted((name for name in index if wanted <= set(name)), key=lambda n: (len(n), n))
    return list(dict.fromkeys(concept for name in fitting for concept in sorted(index[name])))


def _ranked(env: Environment, words: str, lines: Iterable[str]) -> Iterator[Name]:
    for line in lines:
        if used := tuple(filter(env.numbers_of, concepts(line))):
            yield Name(words, used, is_ranked=True)


def _matches(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"\b(?:{pattern})\b", text)


def _labelled(index: _Index, text: str) -> Iterator[tuple[re.Match[str], Name]]:
    asked = set(map(_stem, text.split()))
    for name in sorted(name for name in index if asked.issuperset(name)):
        for match in _matches("s* (?:and )?".join(name) + "s*", text):
            yield match, Name(match[0], tuple(sorted(index[name])))


def _index(env: Environment) -> tuple[_Index, _Index]:
    def build() -> tuple[_Index, _Index]:
        numbers = [fact for fact in env.facts if fact.value is not None]
        members = {member for fact in numbers for _, member in fact.dimensions}
        return _by_name(env, {fact.concept for fact in numbers}), _by_name(env, members)

    return env.remember("names in questions", build)


def _by_name(env: Environment, names: Iterable[str]) -> _Index:
    index: _Index = {}
    for concept in names:
        labels = env.filing.dts.labels.get(concept, {})
        shown = (plain_label(text) for kind, text in labels.items() if kind != "documentation")
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", local_name(concept))
        for name in map(plain_words, (concept, local_name(concept), spaced, *shown)):
            short = re.sub(r"^total |( segment)?( member)?$", "", name)
            for form in (name, short, name.replace("income loss", "income")):
                if form not in _TOO_GENERAL and not all(map(is_filler, form.split())):
                    key = tuple(_stem(word) for word in form.split() if word != "and")
                    index.setdefault(key, set()).add(concept)
    return index


def _stem(word: str) -> str:
    return word.rstrip("s") or word
