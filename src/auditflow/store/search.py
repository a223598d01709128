"""Matching what people type, whatever its case, accents and punctuation."""

import re
from functools import cache

import sqlalchemy as sa

from auditflow.rules import catalog
from auditflow.store.columns import storable
from auditflow.store.rows import LAYOUTS
from auditflow.store.tables import documents, filings, findings, runs
from auditflow.store.words import (
    APOSTROPHES,
    DASHES,
    PUNCTUATION,
    StatementLabels,
    bare,
    searchable,
    unaccented,
)

_LATIN = range(0xC0, 0x250)
_ANY_ONE = {ord(mark): "_" for mark in APOSTROPHES + DASHES}
_ESCAPED = {ord(mark): f"/{mark}" for mark in "/%_"}


def in_finding(word: str) -> sa.ColumnElement[bool]:
    """The condition on `findings`."""
    written = word.casefold().strip(PUNCTUATION) or word
    # As written too, for a store of an earlier format that may only be read. A dash may be a space.
    patterns = {written.translate(_ESCAPED | _ANY_ONE if bare(word) else _ESCAPED)}
    if any(map(str.isalpha, word)):  # 1,000 is not in 310,000, though 1000 is in 310000
        patterns.add(bare(word).translate(_ESCAPED))
    named = sa.select(runs.c.id).join(filings).where(_is_form(word) | _in_file_name(word))
    found = sa.or_(*map(_has, sorted(patterns)))
    pieces = re.split(f"[{re.escape(PUNCTUATION)}]+", written)
    if len(patterns) > 1 and "".join(pieces) == bare(word):  # one test, which most findings fail
        found = _has("%".join(piece.translate(_ESCAPED) for piece in pieces)) & found
    if titled := [n for n, rule in catalog.all_rules().items() if written in rule.title.casefold()]:
        found |= findings.c.rule_number.in_(titled)
    return found | findings.c.run.in_(named.correlate(None))


def _has(pattern: str) -> sa.ColumnElement[bool]:
    return findings.c.words.like(f"%{pattern}%", escape="/")


def in_filing(word: str) -> sa.ColumnElement[bool]:
    """The condition on `filings`: in its company's name, its form or its file's name."""
    named = sa.select(runs.c.sha256).where(_in_file_name(word)).correlate(None)
    return in_name(word) | _is_form(word) | filings.c.sha256.in_(named)


def in_name(text: str) -> sa.ColumnElement[bool]:
    return filings.c.name.regexp_match(_pattern(text))


def _is_form(word: str) -> sa.ColumnElement[bool]:
    """10k is a 10-K or a 10-K/A."""
    form = sa.func.replace(sa.func.replace(sa.func.lower(filings.c.form), "-", ""), "/", "")
    return form.startswith(storable(bare(word) or word), autoescape=True)


def _in_file_name(word: str) -> sa.ColumnElement[bool]:
    """Not stored among a finding's words, since a later audit may give its run another name."""
    return runs.c.source.regexp_match(rf"(?i){_pattern(word)}[^/\\]*[/\\]?$")


def _pattern(text: str) -> str:
    """A regular expression that Python and PostgreSQL read alike."""
    marks = re.escape(PUNCTUATION)
    parts = re.split(rf"[\s{marks}]+", unaccented(text.casefold()))
    words = (f"[{marks}]*".join(map(_accented, part)) for part in parts if part)
    return rf"[\s{marks}]*".join(words) or re.escape(text)


@cache
def _accented(letter: str) -> str:
    forms = [chr(code) for code in _LATIN if unaccented(chr(code)).casefold() == letter]
    return f"(?:{'|'.join(map(re.escape, [letter, *forms]))})"


def extend_stored_words(connection: sa.Connection) -> None:
    """Gives the findings of formats 1 to 3 the words that format 4 stores."""
    c = findings.c
    select = sa.select(c.serial, c.words, c.concept, c.dimensions, c.focus, c.focus_members)
    update = findings.update().where(c.serial == sa.bindparam("of"))
    for run in connection.scalars(sa.select(c.run).distinct()).all():
        layouts = connection.scalar(sa.select(documents.c.content).filter_by(run=run, name=LAYOUTS))
        labels = StatementLabels(layouts or ())
        changes = [
            {"of": row.serial, "words": searchable([row.words, row.focus_members, *labels.of(row)])}
            for row in connection.execute(select.filter_by(run=run)).mappings()
        ]
        connection.execute(update, changes)
