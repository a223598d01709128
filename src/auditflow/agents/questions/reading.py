"""What a question asks, by its words."""

import re
from typing import NamedTuple

from auditflow.agents.questions import keywords, vocabulary
from auditflow.agents.questions.keywords import has, plain_words
from auditflow.agents.questions.names import Name, lines_with, loosely_named, members_with, names_in
from auditflow.agents.questions.periods import When, when_in
from auditflow.agents.questions.vocabulary import Topic
from auditflow.environment import Environment
from auditflow.results.question import Kind
from auditflow.rules.catalog import find_rule
from auditflow.rules.sweep import sweep

# Lines whose names would be taken for the statement's.
_CASH_FLOWS = re.compile(
    r"(operating|investing|financing) cash ?flows?(?! statement)"
    r"|cash ?flows? from (operat|invest|financ)\w+(?: activities)?"
)
_NO_AMOUNT = r"(rule|dqc)( us)? \d+|(?<!\d )0\d{3}|(10|20|40) [kqf]"
# Where "sign" is not a figure's, and so must not narrow the question to negative values.
_SIGNING = r"sign(s|ed|ing)? ?offs?( on)?|(i|we|you|he|she|they|to|cfo|ceo|auditors?|be) sign(ed)?"
_SYMPTOM = r"(any|a|no|some|there|shows?)( \w+)? signs? (of|that)|(warning|danger) signs?"
_TYING = r"ties?( out)?|reconciles?"


class Reading(NamedTuple):
    """An empty field is no restriction."""

    kind: Kind = "check"
    topics: tuple[Topic, ...] = ()
    rules: tuple[str, ...] = ()
    statements: tuple[str, ...] = ()  # roles
    lines: tuple[Name, ...] = ()
    members: tuple[Name, ...] = ()
    axes: tuple[str, ...] = ()  # parts of their names
    when: When = When()
    since: bool = False  # the year named is the one to compare with
    is_of_filing: bool = False  # it asks about the whole filing in so many words
    asks_if_right: bool = False
    is_kind_stated: bool = False
    exclusion: str | None = None  # such as "other than": what is named may be what to leave out
    unread: tuple[str, ...] = ()  # words that were not understood

    @property
    def is_named(self) -> bool:
        return bool(self.statements or self.lines or self.members or self.axes)

    @property
    def has_subject(self) -> bool:
        if self.kind == "value":
            return self.is_named
        asks = self.kind != "check" or self.topics or self.rules or self.is_of_filing
        return bool(asks or self.is_named)

    @property
    def is_understood(self) -> bool:
        return self.has_subject and not (self.unread or self.exclusion)


def read(env: Environment, question: str) -> Reading:
    whole = plain_words(question)
    text = _CASH_FLOWS.sub(lambda found: f"{found[1] or f'{found[2]}ing'} cash", whole)
    statements, text = keywords.statements_named(env, text)
    numbered = keywords.rules_numbered(text)
    # In what the names leave, since labels have years and words such as "excluding" too.
    lines, members, text = names_in(env, text)
    text = re.sub(rf"\b({_SYMPTOM})\b", "any errors", " ".join(text.split()))
    text = re.sub(rf"\b({_SIGNING})\b", "trust the filing", text)
    if has(vocabulary.RATIOS, text):
        lines += ratios(env)
    topics = [topic for topic, words in vocabulary.TOPICS.items() if has(words, text)]
    axes = tuple(axis for words, axis in vocabulary.AXES.items() if has(words, text))
    if has(vocabulary.VALUE, text) or not has(vocabulary.YES_OR_NO, text):
        text = re.sub(r"\bbalance$", "", text) if lines else text  # "what is the cash balance?"
    kind, is_stated = _kind(text, bool(numbered or topics), bool(lines or members))
    if kind == "check" and (axes or members) and has(f"{keywords.SUMS}|equals?|cross\\w*", text):
        topics.append("members")
    when, rest = when_in(env, _without(text, *vocabulary.TOPICS.values()))
    if "quarters" in topics:
        when = when._replace(length=None, quarter=None, is_to_date=False)
    exclusion = keywords.EXCLUSION.search(_without(text, vocabulary.UNSUPPORTED))
    unread = _unread(env, rest, kind)
    if statements and lines and has("and|or", rest):  # the line would hide the statement
        unread += ("a statement together with a line",)
    reading = Reading(
        kind,
        tuple(topics),
        tuple(sorted(set(numbered or _rules(env, text, topics, lines)))),
        statements,
        lines,
        members,
        () if members else axes,
        when,
        since=has("since|from|compared?|versus|vs", text),
        is_of_filing=has(keywords.ANYTHING, text) or has("numbers|figures", text),
        asks_if_right=has(vocabulary.RIGHT, text),
        is_kind_stated=is_stated,
        exclusion=exclusion[0] if exclusion else None,
        unread=unread,
    )
    return _with_loose_name(env, reading)


def ratios(env: Environment) -> tuple[Name, ...]:
    """Those that the tie-out recomputes, and the usual ones even where it cannot."""
    usual = names_in(env, "eps and tax rate").lines
    checks = sweep(env, find_rule("TIE-RATIOS")).checks.values()
    tested = {c.relation.total.concept for c in checks if c.relation and c.relation.per}
    others = tested.difference(concept for name in usual for concept in name.candidates)
    return (*usual, *(Name("ratios", (concept,)) for concept in sorted(others)))


def _kind(text: str, names_a_check: bool, names_a_line: bool) -> tuple[Kind, bool]:
    """The kind, and whether a word says so."""
    if has(vocabulary.UNSUPPORTED, text):
        return "unsupported", True
    checking = (keywords.SUMS, keywords.SIGNS, keywords.CHECKING, vocabulary.VERIFYING)
    if any(has(words, text) for words in checking):
        return "check", True
    if has(vocabulary.CHANGES, text) and not has(r"roll\w*|comparatives?", text):
        return "changes", True
    if names_a_check:
        return "check", True
    if has(vocabulary.COMPARING, text):
        return "changes", True
    if has(vocabulary.VALUE, text):
        return "value", True
    return "value" if names_a_line and not has(vocabulary.YES_OR_NO, text) else "check", False


def _rules(env: Environment, text: str, topics: list[Topic], lines: tuple[Name, ...]) -> list[str]:
    # A line may "tie" in any way, and a ratio's "calculation" is no sum.
    sums = _without(text, _TYING) if topics or lines else text
    is_ratio = lines and not any(env.is_monetary(name.candidates[0]) for name in lines)
    is_other_sum = is_ratio or {"members", "quarters"}.intersection(topics)
    rules = keywords.rules_of("sum") if has(keywords.SUMS, sums) and not is_other_sum else []
    return rules + (keywords.rules_of("sign") if has(keywords.SIGNS, text) else [])


def _unread(env: Environment, text: str, kind: Kind) -> tuple[str, ...]:
    cues = [vocabulary.UNSUPPORTED, vocabulary.VERIFYING, vocabulary.RATIOS, *vocabulary.AXES]
    cues += [vocabulary.CHANGES, vocabulary.COMPARING] if kind == "changes" else []
    cues += ["main|biggest|largest"] if kind in ("changes", "unsupported") else []
    left = keywords.unread_words(env, _without(text, *cues).strip())
    # "Is EPS 5.00 right?" must not pass on another figure.
    amounts = re.findall(r"\b\d+(?: \d+)*\b", _without(text, _NO_AMOUNT))
    return (*(word for word in left if not vocabulary.is_idle(word)), *amounts)


def _with_loose_name(env: Environment, reading: Reading) -> Reading:
    """Words that are left over may be a part of a label, as "deferred" is of deferred revenue's."""
    if not reading.unread or reading.exclusion or len({n.words for n in reading.lines}) > 1:
        return reading
    words = [*reading.unread, *(reading.lines[0].words.split() if reading.lines else ())]
    if line := loosely_named(words, lines_with(env, words)):
        # A stray word must not narrow a question about the whole filing.
        is_broad = reading.is_of_filing and not reading.lines
        return reading if is_broad else reading._replace(lines=(line,), unread=())
    member = loosely_named(reading.unread, members_with(env, reading.unread))
    if member and reading.lines and not reading.members:
        return reading._replace(members=(member,), axes=(), unread=())
    return reading


def _without(text: str, *patterns: str) -> str:
    return re.sub(rf"\b({'|'.join(patterns)})\b", " ", text)
