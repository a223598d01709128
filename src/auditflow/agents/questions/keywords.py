"""Reading a question without a model: by the statements, lines, rules and years that it names."""

import re

from auditflow.agents.questions.scope import Scope
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.rules import arithmetic, dqc_0117, dqc_0126
from auditflow.rules.catalog import all_rules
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
_SUMS = r"adds?( \w+)? up|foots?|sums?|ties?|reconciles?|calculations?|arithmetic|math|balance$"
_SIGNS = r"negatives?|signs?|positive"
_NOTE = re.compile(
    r"\b(?:the|its|their) ((?:(?!the )\w+ ){1,5}?)(?:notes?|footnotes?|disclosures?)\b"
)
_ANYTHING = r"filing|report|anything|everything|errors?|wrong|clean|problems?|mistakes?|issues?"


def read_question(env: Environment, question: str) -> Scope | None:
    """None if nothing in it is understood."""
    text = _words(question)
    statements, text = _statements(env, text)
    numbers = re.findall(r"\b(?:rule|dqc)(?: us)? (\d{1,4})\b|\b(0\d{3})\b", text)
    rules = [(named or bare).zfill(4) for named, bare in numbers]
    if unknown := [number for number in rules if number not in all_rules()]:
        raise UsageError(f"there is no rule {unknown[0]}; `auditflow rules` lists them")
    concepts, rest = _concepts(env, text)
    if not rules:
        rules = [*(_sum_rules() if _has(_SUMS, rest.strip()) else ())]
        rules += _titled("negative") if _has(_SIGNS, rest) else ()
    years = set(re.findall(r"\b(?:fy)?(20\d\d)\b", rest))
    year = int(years.pop()) if len(years) == 1 else None
    if not (rules or statements or concepts or _has(_ANYTHING, text)):
        return None
    return Scope(tuple(sorted(set(rules))), statements, concepts, year)


def _statements(env: Environment, text: str) -> tuple[tuple[str, ...], str]:
    """The roles named, and the text without their names."""
    roles = []
    for asked, title in _STATEMENTS.items():
        if _has(asked, text):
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
        if not (found := [s for s in notes if all(stem in _words(s.title) for stem in stems)]):
            raise UsageError(f"no note's title has the words {note[1].strip()!r}; use the filing's")
        roles += [statement.role for statement in found]
        text = text.replace(note[0], " ")
    return tuple(dict.fromkeys(roles)), text


def _sum_rules() -> list[str]:
    """Not the rules of structure: that those pass does not show that anything adds up."""
    numeric = (dqc_0117.RULE, dqc_0126.RULE, *arithmetic.RULES)
    bounds = _titled("negative|exceed")
    return [rule.number for rule in numeric if rule.number not in bounds]


def _titled(pattern: str) -> list[str]:
    return [n for n, rule in all_rules().items() if re.search(pattern, rule.title, re.I)]


def _concepts(env: Environment, text: str) -> tuple[tuple[str, ...], str]:
    """The longest names first, so that "total current assets" does not also mean "assets"."""
    named: dict[str, set[str]] = {}
    for concept in {fact.concept for fact in env.facts if fact.value is not None}:
        labels = env.filing.dts.labels.get(concept, {}).values()
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", local_name(concept))
        for name in map(_words, (local_name(concept), spaced, *labels)):
            for form in (name, name.removeprefix("total "), name.replace("income loss", "income")):
                if form not in ("", "total", "other", "net", "balance", "amount"):
                    named.setdefault(form, set()).add(concept)
    found: set[str] = set()
    for name in sorted(named, key=lambda name: (-len(name), name)):
        if (stem := name.rstrip("s")) and stem in text:
            text, count = re.subn(rf"\b{stem}s*\b", " ", text)
            found |= named[name] if count else set()
    return tuple(sorted(found)), text


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _has(pattern: str, text: str) -> bool:
    return re.search(rf"\b({pattern})\b", text) is not None
