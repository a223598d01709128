"""Making a check of a validator's message."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check
from auditflow.xbrl import markup
from auditflow.xbrl.messages import Message, Name, Subject
from auditflow.xbrl.values import Arc, Fact

_LINES = re.compile(r"(\.(?:xml|xsd|htm)):\d+|,? (?:at )?line [\d,]+(?:,? col(?:umn)? [\d,]+)?")
_MAX_DETAIL = 200
_SAYS = " says: "


class _KnownFault(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    advice: str


def check_of(env: Environment, rule: str, message: Message, author: str) -> Check:
    """A case holds no line number, so that a finding keeps its key in the next draft."""
    facts = list(dict.fromkeys(filter(None, (_fact(env, each) for each in message.subjects))))
    own = (each for each in message.subjects if not markup.is_url(each.file))
    first = next(own, None) or next(iter(message.subjects), None)
    fact = first and _fact(env, first)
    concept = next(filter(None, (_concept(env, each.concept) for each in message.subjects)), None)
    check = Assertion(rule, message.code).check(
        "violation",
        fact or concept,
        _worded(message, author),
        statement=first.role if first and first.role in env.filing.dts.roles else None,
        detail=None if fact else _LINES.sub(r"\1", message.text)[:_MAX_DETAIL],
        path=filter(None, (_arc(env, each) for each in message.subjects)),
        related=(other for other in facts if other != fact),
    )
    return check._replace(reported=message._replace(subjects=(first,) if first else ()))


def _worded(message: Message, author: str) -> str:
    said = f"{author}{_SAYS}{message.text}{'' if message.text.endswith('.') else '.'}"
    known = _known(message.code, message.text)
    return f"{known.advice} {said}" if known else said


def own_words(worded: str) -> str:
    """The validator's part of a check's message."""
    return worded.partition(_SAYS)[2] or worded


def fault_name(code: str, worded: str) -> str:
    """A few plain words for a common message, and the code of any other."""
    return known.name if (known := _known(code, own_words(worded))) else code


def _known(code: str, text: str) -> _KnownFault | None:
    return next((fault for fault in _faults() if fault.pattern.search(f"{code} {text}")), None)


@cache
def _faults() -> list[_KnownFault]:
    table = tomllib.loads((resources.files(__package__) / "advice.toml").read_text("utf-8"))
    return [
        _KnownFault(name, re.compile(row["pattern"]), " ".join(row["advice"].split()))
        for name, row in table.items()
    ]


def _fact(env: Environment, subject: Subject) -> Fact | None:
    """None too for a tag that is too broken to be read as a fact."""
    by_tag = env.remember("by tag", lambda: {(f.file, f.tag_index): f for f in env.filing.facts})
    return None if subject.tag_index is None else by_tag.get((subject.file, subject.tag_index))


def _concept(env: Environment, name: Name | None) -> str | None:
    if name is None:
        return None
    prefixed = f"{env.filing.dts.prefixes.get(name[0])}:{name[1]}"
    return prefixed if prefixed in env.filing.dts.concepts else None


def _arc(env: Environment, subject: Subject) -> Arc | None:
    source, target = _concept(env, subject.source), _concept(env, subject.concept)
    if not (source and subject.arcrole):
        return None
    arcs = env.graph.children(subject.arcrole.rpartition("/")[2], source, subject.role)
    return next((arc for arc in arcs if arc.target == target), None)
