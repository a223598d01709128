"""Phrases that the rules' messages share."""

import re
import textwrap
from collections.abc import Mapping
from typing import Protocol

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.enumerations import enumerated
from auditflow.environment.presentation import plain_label
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import Dimensions, Fact

_MARKUP = re.compile(
    r"<(\w+:)?(a|b|br|div|font|h\d|hr|i|img|ol|p|span|table|t[dr]|u|ul)[\s/>]", re.I
)
_NAMESPACE = re.compile(r"https?://\S+#(?=[A-Z])")


def quoted(env: Environment, concept: str, role: str | None = None) -> str:
    return f'"{env.label(concept, role)}"'


def named(env: Environment, concept: str) -> str:
    """With the name that a tagging tool finds it by."""
    return f"{quoted(env, concept)} ({concept})"


def brief_text(env: Environment, fact: Fact) -> str:
    """The value of a fact that is not a number."""
    if fact.text is None:
        return "nil"
    if members := enumerated(env, fact):
        return ", ".join(named(env, member) for member in members)
    concept = env.concept(fact.concept)
    if (concept and "textBlockItemType" in concept.types) or _MARKUP.search(fact.text):
        return "a text block"
    return f'"{textwrap.shorten(fact.text, 80, placeholder=" ...")}"'


def readable(text: str) -> str:
    """A fact's text, or the start of it, for a table: no markup, and no namespaces of members."""
    return "(text block)" if _MARKUP.search(text) else _NAMESPACE.sub("", text)


def reported(env: Environment, fact: Fact, role: str | None = None) -> str:
    if role is None and (statement := env.statement_of(fact)):
        role = statement.role
    value = "tagged" if fact.value is None else f"reported as {grouped(fact.value)}"
    return f"{quoted(env, fact.concept, role)} is {value}"


def name_fact(env: Environment, fact: Fact) -> str:
    def name() -> str:
        statement = env.statement_of(fact)
        role = statement.role if statement else None
        return f"{quoted(env, fact.concept, role)} for {name_column(env, fact)}"

    return env.remember(("name", aspects(fact)), name)


class InColumn(Protocol):
    @property
    def period(self) -> object: ...

    @property
    def dimensions(self) -> Dimensions | Mapping[str, str]: ...


def name_column(env: Environment, fact: InColumn) -> str:
    labels = (env.label(member) for _, member in sorted(dict(fact.dimensions).items()))
    members = ", ".join(map(plain_label, labels))
    return str(fact.period).replace("/", " to ") + (f" ({members})" if members else "")
