"""One question: its reading, its checks, and the answer that their results give."""

from dataclasses import replace
from decimal import localcontext
from typing import TYPE_CHECKING

from auditflow.agents.questions.answer import cited, worded
from auditflow.agents.questions.changes import plan_changes
from auditflow.agents.questions.checking import plan_check, plan_unsupported
from auditflow.agents.questions.first_edition import FirstEdition
from auditflow.agents.questions.model_reading import ask_model, choice_in, with_choice
from auditflow.agents.questions.names import lines_with
from auditflow.agents.questions.reading import Reading, read
from auditflow.agents.questions.rule_checks import flagged_in, sweeps_of
from auditflow.agents.questions.subject import subject_of
from auditflow.agents.questions.unchecked import listed
from auditflow.agents.questions.values import plan_value
from auditflow.agents.reply import Reply
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results import AuditResult
from auditflow.results.decisions import decided
from auditflow.results.question import Question
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Check
from auditflow.rules.sweep import Sweep, summarise
from auditflow.rules.wording import quoted
from auditflow.xbrl.amounts import EXACT

if TYPE_CHECKING:
    from auditflow.agents.models.connection import ModelConnection

MAX_LENGTH = 2000
EDITION = 2
_PLANNERS = {
    "check": plan_check,
    "value": plan_value,
    "changes": plan_changes,
    "unsupported": plan_unsupported,
}


class Inquiry:
    def __init__(self, env: Environment, text: str, reply: Reply | None) -> None:
        self._env, self._text, self._reply = env, text, reply
        words, choice = read(env, text), choice_in(reply) if reply else None
        is_chosen = choice and not words.is_understood
        self._reading = reading = with_choice(env, words, choice) if choice and is_chosen else words
        _refuse_unless_answerable(env, reading)
        self._subject = subject_of(env, reading)
        with localcontext(EXACT):
            self._plan = plan = _PLANNERS[reading.kind](env, reading, self._subject)
        plan.said += self._subject.notes
        plan.said += [reading.when.note] if reading.when.note and reading.kind != "changes" else []
        if reading.unread:
            plan.gaps.insert(0, f"Not understood, and so not checked: {', '.join(reading.unread)}.")
        if words.exclusion:
            plan.gaps.append(
                "Only what the model chose was checked, which may not be all the rest."
            )
        elif loose := [word for word in words.unread if word not in reading.unread]:
            plan.said.append(f"The answer rests on the model's reading of: {', '.join(loose)}.")
        if reply and not choice:
            reason = reply.failure or "it gave no valid reading"
            plan.warnings.append(
                f"{reply.model} failed on the question: {reason}. It was read by its words."
            )

    @classmethod
    def of(
        cls, env: Environment, text: str, connection: "ModelConnection | None"
    ) -> "Inquiry | FirstEdition":
        if not text.strip() or len(text) > MAX_LENGTH:
            raise UsageError(f"ask a question of at most {MAX_LENGTH:,} characters")
        if not connection:
            return cls(env, text, None)
        model = connection.models.model or next(iter(connection.models.by_role.values()))
        saved = connection.recorded.question if connection.recorded else None
        if saved and saved.edition == 1:
            return FirstEdition(env, text, ask_model(text, connection.source, model))
        # A model has nothing to add where every word is understood.
        is_plain = read(env, text).is_understood
        return cls(env, text, None if is_plain else ask_model(text, connection.source, model))

    def plan(self) -> tuple[list[Sweep], list[Check]]:
        """The question's checks by rule, and the failed or undecided ones, for the team."""
        plan = self._plan
        sweeps = sweeps_of(self._env, plan.rules, plan.checks, self._reading.is_named)
        if not sweeps:  # `verify` refuses a report that lists no rule
            is_tie_question = self._reading.topics or self._reading.kind == "changes"
            rule = find_rule(plan.rules[-1] if is_tie_question and plan.rules else "TIE-FOOTING")
            idle = summarise(self._env, rule, [])
            sweeps = [replace(idle, reason="it has no check on what was asked")]
        return sweeps, flagged_in(sweeps)

    def answered(self, result: AuditResult) -> AuditResult:
        result = decided(result, {check.case: check for check in self.plan()[1]})
        warnings = [*dict.fromkeys(self._plan.warnings), *result.warnings]
        return result.model_copy(update={"question": self.answer(result), "warnings": warnings})

    def answer(self, result: AuditResult) -> Question:
        env, reading = self._env, self._reading
        verdict, answer = worded(env, reading, self._plan, result)
        facts, ties, movements = cited(env, reading, self._plan)
        return Question(
            text=self._text,
            answer=answer,
            verdict=verdict,
            rules=[rule.rule for rule in result.rules],
            statements=[env.statement(role).title for role in reading.statements],
            concepts=list(self._subject.concepts),
            year=reading.when.years[-1] if reading.when.years and not reading.when.back else None,
            reply=self._reply.model_dump(mode="json") if self._reply else None,
            edition=EDITION,
            kind=reading.kind,
            members=[member for name in reading.members for member in name.candidates],
            facts=facts,
            ties=ties,
            movements=movements,
        )


def _refuse_unless_answerable(env: Environment, reading: Reading) -> None:
    if reading.exclusion:
        raise UsageError(
            f"without a model's reading, `ask` cannot leave things out ({reading.exclusion!r}); "
            'name what to check, or ask "is anything wrong?"'
        )
    # A figure for a part of the words would be taken for the one that was asked.
    is_vague = reading.unread and (reading.kind in ("value", "changes") or not reading.has_subject)
    if is_vague and (near := [quoted(env, c) for c in lines_with(env, reading.unread)]):
        raise UsageError(
            f"no one line fits {' '.join(reading.unread)!r}; name one of: {listed(near)}"
        )
    if not reading.has_subject:
        raise UsageError(
            "the question names no statement, line or rule of this filing; ask one such as "
            '"does the balance sheet add up?", "is EPS right?" or "what was revenue?"'
        )
    if is_vague:
        raise UsageError(
            f"{' '.join(reading.unread)!r} is not understood; name a line and a period as the "
            "filing does, since `ask` gives only the figures that it tags"
        )
