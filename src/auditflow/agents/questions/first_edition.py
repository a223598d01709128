"""Questions as the first edition read them, so that its saved answers verify and replay."""

from contextlib import suppress

from pydantic import Field, ValidationError

from auditflow.agents.questions.keywords import read_question
from auditflow.agents.questions.rule_checks import flagged_in, rule_checks, sweeps_of
from auditflow.agents.questions.scope import Scope
from auditflow.agents.questions.verdict import elsewhere, verdict_on
from auditflow.agents.reply import Reply
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results import AuditResult
from auditflow.results.base import Shape
from auditflow.results.question import Question
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Check
from auditflow.rules.sweep import Sweep
from auditflow.tools.names import find_concept


class _Choice(Shape):
    rules: list[str] = Field(default_factory=list)
    statements: list[int] = Field(default_factory=list)
    concepts: list[str] = Field(default_factory=list)
    year: int | None = Field(None, ge=1990, le=2100)


class FirstEdition:
    """`with_ties` is False for a report from before the tie-out."""

    def __init__(
        self, env: Environment, text: str, reply: Reply | None, with_ties: bool = True
    ) -> None:
        self._env, self._text, self._reply, self._with_ties = env, text, reply, with_ties
        self._notes: list[str] = []
        self._gaps: list[str] = []
        self._scopes = self._read()
        self._found = [rule_checks(env, scope, with_ties) for scope in self._scopes]
        for found in self._found:
            self._notes += found.notes
            self._gaps += found.gaps

    def plan(self) -> tuple[list[Sweep], list[Check]]:
        rules = (number for found in self._found for number in found.rules)
        checks = (check for found in self._found for check in found.checks)
        is_named = all(scope.statements or scope.concepts for scope in self._scopes)
        sweeps = sweeps_of(self._env, rules, checks, is_named)
        return sweeps, flagged_in(sweeps)

    def answered(self, result: AuditResult) -> AuditResult:
        warnings = [*dict.fromkeys(self._notes), *result.warnings]
        return result.model_copy(update={"question": self.answer(result), "warnings": warnings})

    def answer(self, result: AuditResult) -> Question:
        roles = dict.fromkeys(role for scope in self._scopes for role in scope.statements)
        concepts = dict.fromkeys(concept for scope in self._scopes for concept in scope.concepts)
        verdict, answer = verdict_on(result, list(dict.fromkeys(self._gaps)))
        return Question(
            text=self._text,
            answer=answer + elsewhere(self._env, result, self._with_ties),
            verdict=verdict,
            rules=[rule.rule for rule in result.rules],
            statements=[self._env.statement(role).title for role in roles],
            concepts=list(concepts),
            year=self._scopes[-1].year,
            reply=self._reply.model_dump(mode="json") if self._reply else None,
        )

    def _read(self) -> list[Scope]:
        words, reply = read_question(self._env, self._text), self._reply
        chosen = _scope_of(self._env, reply) if reply else None
        if reply and chosen is None:
            reason = reply.failure or "it chose no valid checks"
            self._notes.append(
                f"{reply.model} failed on the question: {reason}. It was read by its words."
            )
        if words.unread and chosen is None:
            self._gaps.append(f"Not understood, and so not checked: {', '.join(words.unread)}.")
        plain = None if words.exclusion else words.scope
        if chosen and words.year and not words.exclusion:
            chosen = chosen._replace(year=words.year)
        named = plain and (plain.rules or plain.statements or plain.concepts or chosen is None)
        scopes = [scope for scope in (plain if named else None, chosen) if scope is not None]
        if not scopes:
            raise UsageError("the recorded reply does not read this question; ask the saved one")
        return scopes


def _scope_of(env: Environment, reply: Reply) -> Scope | None:
    """None unless the reply has a call in which every name is real."""
    roles = {number: statement.role for number, statement in enumerate(env.statements)}
    for call in (request.call() for request in reply.requests if request.name == "choose_checks"):
        with suppress(ValidationError, UsageError, KeyError):
            choice = _Choice.model_validate(call.arguments)
            return Scope(
                tuple(find_rule(rule).number for rule in choice.rules),
                tuple(roles[number] for number in choice.statements),
                tuple(find_concept(env, concept) for concept in choice.concepts),
                choice.year,
            )
    return None
