"""One question: its cases, and the answer that their results give."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from auditflow.agents.questions.footing import foot
from auditflow.agents.questions.keywords import KeywordReading, read_question
from auditflow.agents.questions.model_reading import ask_model, scope_of
from auditflow.agents.questions.scope import Scope, checks_in, failed_ties, years_of
from auditflow.agents.questions.unchecked import gaps_in, listed
from auditflow.agents.reply import Reply
from auditflow.environment import Environment
from auditflow.environment.gaps import gaps
from auditflow.errors import UsageError
from auditflow.results import AuditResult, Finding
from auditflow.results.question import Question
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Case, Check, Verdict
from auditflow.rules.sweep import Sweep, summarise, sweep
from auditflow.tools.cases import failures_beyond

if TYPE_CHECKING:
    from auditflow.agents.models.connection import ModelConnection

MAX_LENGTH = 2000
_FURTHER = "An audit makes only some of these checks: the DQC's rules leave out the others."


@dataclass
class Inquiry:
    env: Environment
    text: str
    scopes: list[Scope]
    reply: Reply | None
    notes: list[str]
    gaps: list[str]  # what was not checked; complete after `plan`
    with_ties: bool = True  # False to replay a report from before the tie-out

    @classmethod
    def of(cls, env: Environment, text: str, connection: "ModelConnection | None") -> Self:
        if not text.strip() or len(text) > MAX_LENGTH:
            raise UsageError(f"ask a question of at most {MAX_LENGTH:,} characters")
        words = read_question(env, text)
        if not connection:
            return cls.read(env, text, words, None)
        model = connection.models.model or next(iter(connection.models.by_role.values()))
        return cls.read(env, text, words, ask_model(env, text, connection.source, model), model)

    @classmethod
    def read(
        cls,
        env: Environment,
        text: str,
        words: KeywordReading,
        reply: Reply | None,
        model: str = "",
    ) -> Self:
        chosen, notes, gaps = scope_of(env, reply) if reply else None, [], []
        if reply and chosen is None:
            reason = reply.failure or "it chose no valid checks"
            notes.append(f"{model} failed on the question: {reason}. It was read by its words.")
        if words.unread and chosen is None:
            gaps.append(f"Not understood, and so not checked: {', '.join(words.unread)}.")
        if words.exclusion and chosen is None:
            raise UsageError(
                f"without a model's reading, `ask` cannot leave things out ({words.exclusion!r}); "
                'name what to check, or ask "is anything wrong?"'
            )
        plain = None if words.exclusion else words.scope
        if chosen and words.year and not words.exclusion:
            chosen = chosen._replace(year=words.year)
        # A model may widen what the question names outright, but cannot take any of it away.
        named = plain and (plain.rules or plain.statements or plain.concepts or chosen is None)
        scopes = [scope for scope in (plain if named else None, chosen) if scope is not None]
        if not scopes:
            raise UsageError(
                "the question names no statement, line or rule of this filing; `ask` runs checks "
                'and does not look up values, so ask one such as "does the balance sheet add up?"'
            )
        return cls(env, text, scopes, reply, notes, gaps)

    def plan(self) -> tuple[list[Sweep], list[Check]]:
        """The question's checks by rule, and the failed or undecided ones, for the team."""
        found: dict[str, dict[Case, Check]] = {}
        for scope in self.scopes:
            for rule in scope.selected_rules() if self._has_year(scope) else ():
                found.setdefault(rule.number, {})
            for check in self._checks(scope):
                known = found.setdefault(check.case.rule, {})
                if check.outcome != "skipped" or check.case not in known:
                    known[check.case] = check
        sweeps = [self._summary(number, checks) for number, checks in sorted(found.items())]
        sweeps = [swept for swept in sweeps if swept.checks or swept.status == "undecided"]
        checks = [check for swept in sweeps for check in swept.checks.values()]
        return sweeps, [check for check in checks if check.outcome in ("violation", "undecided")]

    def answered(self, result: AuditResult) -> AuditResult:
        warnings = [*dict.fromkeys(self.notes), *result.warnings]
        return result.model_copy(update={"question": self.answer(result), "warnings": warnings})

    def answer(self, result: AuditResult) -> Question:
        roles = dict.fromkeys(role for scope in self.scopes for role in scope.statements)
        concepts = dict.fromkeys(concept for scope in self.scopes for concept in scope.concepts)
        verdict, answer = _answer(result, list(dict.fromkeys(self.gaps)))
        return Question(
            text=self.text,
            answer=answer + self._elsewhere(result),
            verdict=verdict,
            rules=[rule.rule for rule in result.rules],
            statements=[self.env.statement(role).title for role in roles],
            concepts=list(concepts),
            year=self.scopes[-1].year,
            reply=self.reply.model_dump(mode="json") if self.reply else None,
        )

    def _has_year(self, scope: Scope) -> bool:
        return not scope.year or scope.year in years_of(self.env, scope)

    def _checks(self, scope: Scope) -> list[Check]:
        """An audit's checks, then those of the other columns. Notes the gaps that they leave."""
        checks, unfooted = list[Check](), list[str]()
        if self._has_year(scope):
            further, unfooted = foot(self.env, scope)
            checks = [c for r in scope.selected_rules() for c in checks_in(self.env, scope, r)]
            checks += further
            checks += failed_ties(self.env, scope, checks) if self.with_ties else []
            self.notes += [_FURTHER] if further else []
        self.gaps += [*gaps_in(self.env, scope, checks), *unfooted]
        return checks

    def _summary(self, number: str, checks: dict[Case, Check]) -> Sweep:
        whole = sweep(self.env, find_rule(number))
        # What stopped the whole rule may have kept it from these checks too.
        obstacle = whole.reason if whole.status != "not_applicable" else None
        is_named = all(scope.statements or scope.concepts for scope in self.scopes)
        if is_named and obstacle in gaps(self.env, "calculations"):
            # The question's own totals that lack a calculation are named one by one.
            parts = (part for part in whole.rule.relies_on if part != "calculations")
            obstacle = next((gap for part in parts for gap in gaps(self.env, part)), None)
        return summarise(self.env, whole.rule, checks.values(), obstacle)

    def _elsewhere(self, result: AuditResult) -> str:
        """So that no reading of a question can hide a failed check."""
        others = len(failures_beyond(self.env, result, self.with_ties))
        findings = "1 finding" if others == 1 else f"{others:,} findings"
        return f" Outside this question, `auditflow audit` has {findings}." if others else ""


def _subject(finding: Finding) -> str:
    column = f" for {finding.period.replace('/', ' to ')}" if finding.period else ""
    return (finding.label or finding.statement or "") + column


def _answer(result: AuditResult, gaps: list[str]) -> tuple[Verdict, str]:
    made = sum(rule.checked for rule in result.rules)
    failed = [finding for finding in result.findings if finding.verdict == "violation"]
    if rules := [r.rule for r in result.rules if r.is_incomplete]:
        gaps = [*gaps, f"Not fully checked: rule{'s' * (len(rules) > 1)} {', '.join(rules)}."]
    if failed:
        named = listed([_subject(finding) for finding in failed])
        share = "The one check" if made == 1 else f"{len(failed):,} of the {made:,} checks"
        failing = f"{share} on this fail{'s' * (len(failed) == 1)}: {named}."
        return "violation", " ".join([failing, *gaps])
    if not made:
        return "undecided", " ".join(["It cannot be told: no rule made a check on this.", *gaps])
    if gaps:
        rest = "The one check made passes." if made == 1 else f"The {made:,} checks made pass."
        return "undecided", " ".join(["It cannot be told.", *gaps, rest])
    passing = "The one check on this passes." if made == 1 else f"All {made:,} checks on this pass."
    return "consistent", passing
