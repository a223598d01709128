"""The statements, rules and kinds of check that a question names.

Saved answers of the first edition are verified by this reading, so new words go in `reading`.
"""

import re
from typing import NamedTuple

from auditflow.agents.questions.scope import Scope
from auditflow.agents.questions.stop_words import is_stop_word
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.rules.catalog import all_rules
from auditflow.rules.kit.rule import Kind
from auditflow.xbrl.values import local_name

_INCOME = r"income|operations|earnings|loss"
# What people call a statement, and what filers put in its title.
_STATEMENTS = {
    r"(statements? of )?cash ?flows?( statements?)?": r"cash ?flow",
    r"balance sheets?|financial (position|condition)": r"balance sheet|financial (pos|cond)",
    r"statements? of comprehensive \w+|comprehensive \w+ statements?": r"comprehensive",
    r"(income|earnings) statements?|statements? of (income|operations|earnings)": _INCOME,
    r"p l|profit (and )?loss": _INCOME,
    r"equity statements?|statements? of (\w+ ){0,3}equity|changes in (\w+ )?equity": (
        r"equity|deficit|capital"
    ),
}
SUMS = r"adds?( \w+)? up|foots?|sums?|ties?|reconciles?|calculations?|arithmetic|math|balance$"
SIGNS = r"negatives?|signs?|positive"
_NOTE = re.compile(
    r"\b(?:the|its|their) ((?:(?!the )\w+ ){1,5}?)(?:notes?|footnotes?|disclosures?)\b"
)
_FAULTS = r"errors?|wrong|clean|problems?|mistakes?|issues?"
ANYTHING = rf"filing|report|anything|everything|{_FAULTS}"
CHECKING = (
    rf"{_FAULTS}|right|(in)?correct\w*|(in)?consistent|(in)?accurate|(in)?valid|ok|okay|off|odd"
    r"|amiss|check\w*|audit\w*|fail\w*|pass\w*|findings?|violations?|match\w*|agrees?"
)
LOOKUP = r"what (is|are|was|were|s|did)|whats|how (much|many|big|large|high)|^(show|give|tell|list)"
EXCLUSION = re.compile(
    r"\b((other|rather) than|except\w*|(apart|aside) from|besides?|exclu[ds]\w+|ignor\w+|omit\w*"
    r"|skip\w*|disregard\w*|outside|beyond|barring|instead of|save for|leav\w+ (out|aside)"
    r"|(any\w+|every\w+|all|wrong) but|but (not|for)|not (counting|including|in|on|the)"
    rf"|without(?! (any )?({_FAULTS})))\b"
)


class KeywordReading(NamedTuple):
    scope: Scope | None  # None if nothing in the question is understood
    year: int | None
    exclusion: str | None  # such as "other than": the scope may then be what to leave out
    unread: list[str]  # words that were not understood


def read_question(env: Environment, question: str) -> KeywordReading:
    text = plain_words(question)
    statements, text = statements_named(env, text)
    rules = rules_numbered(text)
    concepts, rest = _concepts(env, text)
    if not rules:
        rules = [*(rules_of("sum") if has(SUMS, rest.strip()) else ())]
        rules += rules_of("sign") if has(SIGNS, rest) else ()
    # In what is left, since labels have years and words such as "excluding" too.
    if has(LOOKUP, rest) and (concepts or statements) and not (rules or has(CHECKING, rest)):
        raise UsageError(
            "`ask` runs checks and does not look up values; "
            'ask whether a line or statement is right, as in "does the balance sheet add up?"'
        )
    year, exclusion = _year(rest), EXCLUSION.search(rest)
    understood = rules or statements or concepts or has(ANYTHING, text)
    scope = Scope(tuple(sorted(set(rules))), statements, concepts, year) if understood else None
    return KeywordReading(scope, year, exclusion[0] if exclusion else None, unread_words(env, rest))


def rules_numbered(text: str) -> list[str]:
    numbers = re.findall(r"\b(?:rule|dqc)(?: us)? (\d{1,4})\b|\b(0\d{3})\b", text)
    rules = [(named or bare).zfill(4) for named, bare in numbers]
    if unknown := [number for number in rules if number not in all_rules()]:
        raise UsageError(f"there is no rule {unknown[0]}; `auditflow rules` lists them")
    return rules


def unread_words(env: Environment, text: str) -> list[str]:
    name = env.cover_fact("EntityRegistrantName")
    company = plain_words(name.text or "").split() if name else []
    left = re.sub(rf"\b({SUMS}|{SIGNS}|{ANYTHING}|{CHECKING})\b", " ", text).split()
    return [word for word in dict.fromkeys(left) if not (is_stop_word(word) or word in company)]


def _year(text: str) -> int | None:
    years = sorted(set(re.findall(r"\b(?:fy)?((?:19|20)\d\d)\b", text)))
    if len(years) > 1:
        raise UsageError(f"the question names {' and '.join(years)}; ask about one year at a time")
    return int(years[0]) if years else None


def statements_named(env: Environment, text: str) -> tuple[tuple[str, ...], str]:
    """The roles named, and the text without their names."""
    roles = []
    for asked, title in _STATEMENTS.items():
        if has(asked, text):
            found = [
                s for s in env.statements if s.is_statement and re.search(title, s.title, re.I)
            ]
            if not found:
                titles = "; ".join(s.title for s in env.statements if s.is_statement)
                raise UsageError(f"the filing has no such statement; it has: {titles or 'none'}")
            roles += [statement.role for statement in found]
            text = re.sub(rf"\b({asked})\b", " ", text)
    if note := _NOTE.search(text):
        stems = [word.rstrip("s") for word in note[1].split()]
        notes = (s for s in env.statements if not s.is_statement)
        if not (found := [s for s in notes if all(stem in plain_words(s.title) for stem in stems)]):
            raise UsageError(f"no note's title has the words {note[1].strip()!r}; use the filing's")
        roles += [statement.role for statement in found]
        text = text.replace(note[0], " ")
    return tuple(dict.fromkeys(roles)), text


def rules_of(kind: Kind) -> list[str]:
    return [number for number, rule in all_rules().items() if rule.kind == kind]


def _concepts(env: Environment, text: str) -> tuple[tuple[str, ...], str]:
    """The longest names first, so that "total current assets" does not also mean "assets"."""
    named: dict[str, set[str]] = {}
    for concept in {fact.concept for fact in env.facts if fact.value is not None}:
        labels = env.filing.dts.labels.get(concept, {}).values()
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", local_name(concept))
        for name in map(plain_words, (local_name(concept), spaced, *labels)):
            for form in (name, name.removeprefix("total "), name.replace("income loss", "income")):
                if form not in ("", "total", "other", "net", "balance", "amount"):
                    named.setdefault(form, set()).add(concept)
    found: set[str] = set()
    for name in sorted(named, key=lambda name: (-len(name), name)):
        if (stem := name.rstrip("s")) and stem in text:
            text, count = re.subn(rf"\b{stem}s*\b", " ", text)
            found |= named[name] if count else set()
    return tuple(sorted(found)), text


def plain_words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def has(pattern: str, text: str) -> bool:
    return re.search(rf"\b({pattern})\b", text) is not None
