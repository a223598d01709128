"""Making a check of a condition: its case, and for a failure its message and evidence."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache
from string import Formatter
from typing import Any

from auditflow.environment import Environment
from auditflow.environment.paths import on_axis
from auditflow.rules.kit.conditions import Condition
from auditflow.rules.kit.rule import Rule
from auditflow.rules.model import Assertion, Check
from auditflow.rules.wording import brief_text, named, quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import PRESENTATION, Arc, Fact

_assertion = cache(Assertion)


def make_check(env: Environment, rule: Rule, condition: Condition, number: int | None) -> Check:
    assertion = _assertion(rule.number, rule.code(condition.number or number or 0))
    outcome, subject, text, path = (
        condition.outcome,
        condition.subject,
        condition.text,
        condition.path,
    )
    role, axis, detail = condition.statement, condition.axis, condition.detail
    if outcome in ("skipped", "undecided"):
        return assertion.check(outcome, subject, text, statement=role, axis=axis, detail=detail)
    if condition.fails and rule.kind == "structure" and isinstance(subject, Fact) and not role:
        path = tuple(dict.fromkeys((*_placement(env, subject, axis), *path)))
    return assertion.check(
        outcome,
        subject,
        _MessageFormatter(env, condition).format(text) if condition.fails else "",
        statement=role,
        axis=axis,
        detail=detail,
        relation=condition.relation,
        expected=condition.expected,
        path=path,
        related=condition.related,
        indicators=condition.indicators,
    )


class _MessageFormatter(Formatter):
    """Fills a condition's text. docs/writing-rules.md lists the fields and formats."""

    def __init__(self, env: Environment, condition: Condition) -> None:
        self._env, self._condition = env, condition

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> object:
        condition, relation = self._condition, self._condition.relation
        if key in condition.values:
            value = condition.values[str(key)]
            return value() if callable(value) else value
        subject = relation.total if relation else condition.subject
        if key == "subject":
            return subject
        if key == "reported" and isinstance(subject, Fact):
            return reported(self._env, subject, condition.statement)
        if key == "computed" and relation:
            return relation.computed
        if key == "gap" and relation:
            side = "more" if relation.total.amount > relation.computed else "less"
            return f"{grouped(relation.difference)} {side}"
        raise ValueError(f"its message has the field {{{key}}}, which has no value")

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("label", "line", "concept"):
            role = self._condition.statement if format_spec == "line" else None
            items = value if isinstance(value, list) else [value]
            names = (item.concept if isinstance(item, Fact) else item for item in items)
            if format_spec == "concept":
                return ", ".join(named(self._env, name) for name in names)
            return ", ".join(quoted(self._env, name, role) for name in names)
        if isinstance(value, Fact) and value.value is None and not format_spec:
            return brief_text(self._env, value)
        if isinstance(value, Fact | Decimal) and not format_spec:
            return grouped(value.amount if isinstance(value, Fact) else value)
        return format(value, format_spec)


def _placement(env: Environment, fact: Fact, axis: str | None) -> list[Arc]:
    """Where the filing puts a fact's concept, and its members on one axis or on all."""

    def members(name: str, role: str | None) -> Mapping[str, tuple[Arc, ...]]:
        return env.remember_structure(
            ("on axis", name, role), lambda: on_axis(env.graph, name, role)
        )

    role = statement.role if (statement := env.statement_of(fact)) else None
    arcs = env.graph.parents(PRESENTATION, fact.concept, role)[:1]
    for name, member in fact.dimensions:
        if axis in (None, name):
            arcs += members(name, role).get(member) or members(name, None).get(member, ())
    return arcs
