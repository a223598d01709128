"""Numbering the facts that an answer cites, and writing out its arithmetic."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from auditflow.agents.questions.evidence import evidence_on
from auditflow.environment import Environment
from auditflow.environment.history import EarlierFiling
from auditflow.environment.presentation import plain_label
from auditflow.environment.relation import Relation, Term, sum_of
from auditflow.results.evidence import MAX_EVIDENCE, FactView
from auditflow.results.question import CitedFact, ShownTie
from auditflow.rules.model import Check
from auditflow.rules.tieout.selection import figures
from auditflow.rules.wording import name_fact
from auditflow.xbrl.amounts import EXACT, grouped, rounded
from auditflow.xbrl.values import Fact

_COMPARISONS = {"=": "", "<=": "at most ", ">=": "at least "}


class Citations:
    def __init__(self, env: Environment) -> None:
        self._env = env
        self._numbers: dict[Fact, int] = {}
        self.facts: list[CitedFact] = []

    def cite(self, fact: Fact, asked: bool = False, filing: EarlierFiling | None = None) -> int:
        if fact not in self._numbers:
            env = self._env
            statement = env.statement_of(fact)
            cited = CitedFact(
                **vars(FactView.of(env, fact, statement.role if statement else None)),
                members=[plain_label(env.label(member))[:300] for _, member in fact.dimensions],
                standing="earlier" if filing else evidence_on(env).standing(fact),
                asked=asked,
                filing=filing.sha256 if filing else None,
            )
            self.facts.append(cited)
            self._numbers[fact] = len(self.facts)
        return self._numbers[fact]

    def ties(self, checks: Iterable[Check]) -> list[ShownTie]:
        """Each sum once: those that fail, then those that give a figure asked about, in order."""
        found: dict[object, tuple[Check, Relation]] = {}
        for check in checks:
            if (relation := check.relation) and (relation.terms or relation.constant):
                key = figures(relation), relation.total.period, relation.constant
                if check.outcome in ("violation", "consistent"):
                    found.setdefault((key, check.outcome), (check, relation))
        ordered = sorted(found.values(), key=lambda pair: self._rank(*pair))
        return [self._tie(*pair) for pair in ordered[:MAX_EVIDENCE]]

    def _rank(self, check: Check, relation: Relation) -> tuple[object, ...]:
        numbers = [self._numbers[fact] for fact in relation.facts if fact in self._numbers]
        is_given = relation.total in self._numbers
        return (
            check.outcome != "violation",
            relation.comparison != "=",
            min(numbers, default=0),
            not is_given,
        )

    def _tie(self, check: Check, relation: Relation) -> ShownTie:
        total = f"{name_fact(self._env, relation.total)} is {self._figure(relation.total)}"
        if relation.per:
            divisor = sum_of(relation.per)
            above = [Term(rounded(EXACT.multiply(w, divisor), 6), f) for w, f in relation.terms]
            parts = " ÷ ".join(
                f"({self._sum(terms)})" if terms[1:] else self._sum(terms)
                for terms in (above, relation.per)
            )
        else:
            parts = self._sum(relation.terms)
        if relation.constant:
            source = " as filed before" if check.case.rule == "TIE-HISTORY" else ""
            parts = " + ".join(filter(None, (parts, grouped(relation.constant) + source)))
        is_computed = relation.per or len(relation.terms) + bool(relation.constant) > 1
        result = f" = {grouped(rounded(relation.computed, 4))}" if is_computed else ""
        return ShownTie(
            rule=check.case.code,
            holds=check.outcome == "consistent",
            arithmetic=f"{total}, against {_COMPARISONS[relation.comparison]}{parts}{result}",
            facts=[self.cite(fact) for fact in relation.facts],
        )

    def _sum(self, terms: Sequence[Term]) -> str:
        def term(weight: Decimal, fact: Fact) -> str:
            factor = "" if abs(weight) == 1 else f"{grouped(abs(weight))} \N{MULTIPLICATION SIGN} "
            figure = self._figure(fact)
            return f"{'-' if weight < 0 else '+'} {factor}{figure}"

        return " ".join(term(*each) for each in terms).removeprefix("+ ")

    def _figure(self, fact: Fact) -> str:
        amount = grouped(fact.amount.copy_abs())
        return f"{f'({amount})' if fact.amount < 0 else amount} [{self.cite(fact)}]"
