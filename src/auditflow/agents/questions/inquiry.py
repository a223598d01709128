"""One question: its cases, and the answer that their results give."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from auditflow.agents.models.reply import Reply
from auditflow.agents.questions.keywords import read_question
from auditflow.agents.questions.reading import ask_model, scope_of
from auditflow.agents.questions.scope import Scope, checks_in, further_checks
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results import AuditResult
from auditflow.results.question import Question
from auditflow.rules.catalog import all_rules, find_rule
from auditflow.rules.model import Check, Verdict
from auditflow.rules.sweep import Sweep, summarise, sweep

if TYPE_CHECKING:
    from auditflow.agents.models.session import Session

MAX_LENGTH = 2000
_CALCULATIONS = "0126"
_FURTHER = "An audit does not make these checks: the DQC's rule leaves out this statement or year."


@dataclass
class Inquiry:
    env: Environment
    text: str
    scopes: list[Scope]
    reply: Reply | None
    notes: list[str]

    @classmethod
    def of(cls, env: Environment, text: str, session: "Session | None") -> Self:
        if not text.strip() or len(text) > MAX_LENGTH:
            raise UsageError(f"ask a question of at most {MAX_LENGTH:,} characters")
        plain, reply, chosen, notes = read_question(env, text), None, None, []
        if session:
            model = session.models.model or next(iter(session.models.by_role.values()))
            reply = ask_model(env, text, session.source, model)
            if (chosen := scope_of(env, reply)) is None:
                reason = reply.failure or "it chose no valid checks"
                notes.append(f"{model} failed on the question: {reason}. It was read by its words.")
        # A model may widen what the question names outright, but cannot take any of it away.
        named = plain and (plain.statements or plain.concepts or chosen is None)
        scopes = [scope for scope in (plain if named else None, chosen) if scope is not None]
        if not scopes:
            raise UsageError(
                "the question names no statement, line or rule of this filing; "
                'ask one such as "does the balance sheet add up?"'
            )
        return cls(env, text, scopes, reply, notes)

    def plan(self) -> tuple[list[Sweep], list[Check]]:
        """The checks that are meant, by rule, and those of them that the auditors should take."""
        found: dict[str, list[Check]] = {}
        for scope in self.scopes:
            for rule in scope.selected_rules():
                found.setdefault(rule.number, []).extend(checks_in(self.env, scope, rule))
        if _CALCULATIONS in found and not any(
            map(_is_sum, (c for cs in found.values() for c in cs))
        ):
            rule = find_rule(_CALCULATIONS)
            further = [c for scope in self.scopes for c in further_checks(self.env, scope, rule)]
            if further := list(filter(_is_sum, further)):
                found[_CALCULATIONS] = further
                self.notes.append(_FURTHER)
        sweeps = [self._summary(number, checks) for number, checks in sorted(found.items())]
        sweeps = [swept for swept in sweeps if swept.checks or swept.status == "undecided"]
        checks = [check for swept in sweeps for check in swept.checks.values()]
        return sweeps, [check for check in checks if check.outcome in ("violation", "undecided")]

    def answered(self, result: AuditResult) -> AuditResult:
        roles = dict.fromkeys(role for scope in self.scopes for role in scope.statements)
        concepts = dict.fromkeys(concept for scope in self.scopes for concept in scope.concepts)
        verdict, answer = _answer(result)
        question = Question(
            text=self.text,
            answer=answer + self._elsewhere(result),
            verdict=verdict,
            rules=[rule.rule for rule in result.rules],
            statements=[self.env.statement(role).title for role in roles],
            concepts=list(concepts),
            year=self.scopes[-1].year,
            reply=self.reply.model_dump(mode="json") if self.reply else None,
        )
        warnings = [*self.notes, *result.warnings]
        return result.model_copy(update={"question": question, "warnings": warnings})

    def _summary(self, number: str, checks: list[Check]) -> Sweep:
        whole = sweep(self.env, find_rule(number))
        # What stopped the whole rule may have kept it from these checks too.
        obstacle = whole.reason if whole.status != "not_applicable" else None
        return summarise(self.env, whole.rule, checks, obstacle)

    def _elsewhere(self, result: AuditResult) -> str:
        """So that no reading of a question can hide a failed check."""
        shown = {finding.case.literally() for finding in result.findings}
        others = sum(
            check.outcome == "violation" and case not in shown
            for rule in all_rules().values()
            for case, check in sweep(self.env, rule).checks.items()
        )
        findings = "1 finding" if others == 1 else f"{others:,} findings"
        return f" Outside this question, `auditflow audit` has {findings}." if others else ""


def _answer(result: AuditResult) -> tuple[Verdict, str]:
    made = sum(rule.checked for rule in result.rules)
    failed = [finding for finding in result.findings if finding.verdict == "violation"]
    gaps = [rule.rule for rule in result.rules if rule.reason and rule.status != "not_applicable"]
    caveat = f" Not fully checked: rule{'s' * (len(gaps) > 1)} {', '.join(gaps)}." if gaps else ""
    if not made:
        return "undecided", f"It cannot be told: no rule made a check on this.{caveat}"
    if not failed:
        passing = (
            "The one check on this passes" if made == 1 else f"All {made:,} checks on this pass"
        )
        return "undecided" if gaps else "consistent", f"{passing}.{caveat}"
    lines = list(dict.fromkeys(finding.label or finding.statement or "" for finding in failed))
    named = "; ".join(lines[:5] + ["and more"] * (len(lines) > 5))
    share = "The one check" if made == 1 else f"{len(failed):,} of the {made:,} checks"
    return "violation", f"{share} on this fail{'s' * (len(failed) == 1)}: {named}.{caveat}"


def _is_sum(check: Check) -> bool:
    sums = check.relation
    return sums is not None and sums.basis == "calculation" and check.outcome != "skipped"
