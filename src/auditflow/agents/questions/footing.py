"""Footing every column that a question covers. The DQC's rules foot only the report's period."""

from collections.abc import Sequence
from decimal import localcontext
from itertools import groupby

from auditflow.agents.questions.balances import unrolled_balances
from auditflow.agents.questions.columns import column_of, own_columns, shown_in
from auditflow.agents.questions.scope import Scope, covers, in_year
from auditflow.agents.questions.unchecked import (
    CALCULATIONS,
    TABLE_CALCULATIONS,
    asks_about_totals,
    listed,
    statements_to_foot,
)
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.footing import foots
from auditflow.environment.members import ADDITIVE_AXES
from auditflow.environment.relation import Relation
from auditflow.environment.sums import sums_around
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Check
from auditflow.rules.sweep import examine, sweep
from auditflow.rules.wording import name_column, quoted
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Fact, local_name

_MEMBER_SUMS = "0117"


def foot(env: Environment, scope: Scope) -> tuple[list[Check], list[str]]:
    """The checks that an audit does not make, and sentences on the totals left unfooted."""
    footing = _Footing(env, scope)
    with localcontext(EXACT):
        for role in _roles(env, scope) if asks_about_totals(scope) else ():
            footing.add(role)
    gaps = [f"Not footed, since {why}: {listed(names)}." for why, names in footing.missed.items()]
    return footing.checks, gaps


def _roles(env: Environment, scope: Scope) -> list[str]:
    if scope.statements or not scope.concepts:
        return [statement.role for statement in statements_to_foot(env, scope)]
    showing = {s.role: s for concept in scope.concepts for s in env.statements_showing(concept)}
    return list(showing)


class _Footing:
    def __init__(self, env: Environment, scope: Scope) -> None:
        self._env, self._scope = env, scope
        self._rules = {rule.number for rule in scope.selected_rules()}
        self.checks: list[Check] = []
        self.missed: dict[str, list[str]] = {}  # by the reason

    def add(self, role: str) -> None:
        env, scope = self._env, self._scope
        own = own_columns(env, role)
        shown = (f for f in shown_in(env, role) if column_of(f) in own and in_year(scope, f))
        for _, duplicates in groupby(shown, aspects):
            facts = list(duplicates)
            lines = [a.target for a in env.graph.children(CALCULATION, facts[0].concept, role)]
            if lines and self._asks_about(facts[0].concept, *lines):
                self._calculation(facts, role)
            if self._asks_about(facts[0].concept):
                self._members(facts, role)
                if not lines and _is_uncalculated_total(env, facts[0].concept, role):
                    self._not_footed(
                        "the filer gives no calculation", facts[0], role, by_column=False
                    )
        for fact in unrolled_balances(env, role):
            if self._asks_about(fact.concept) and in_year(scope, fact):
                self._not_footed("no total leads there from the opening balance", fact, role)

    def _asks_about(self, *concepts: str) -> bool:
        return not self._scope.concepts or any(c in self._scope.concepts for c in concepts)

    def _calculation(self, totals: Sequence[Fact], role: str) -> None:
        """`totals` are one fact, with any conflicting duplicates of it."""
        in_table = TABLE_CALCULATIONS in self._rules and self._env.in_tables(role, totals[:1])
        number = TABLE_CALCULATIONS if in_table else CALCULATIONS
        checks = self._examined(number, totals, role)
        if in_table and all(check.outcome == "skipped" for check in checks):
            # The rule excuses some tables. Where their lines foot as they stand, that is enough.
            plain = self._examined(CALCULATIONS, totals, role)
            if all(check.outcome == "consistent" for check in plain):
                checks = plain
            elif any(check.outcome == "violation" for check in plain):
                self._not_footed(checks[0].message, totals[0], role)
        for check in checks:
            self._take(check, role)

    def _members(self, totals: Sequence[Fact], role: str) -> None:
        env = self._env
        if _MEMBER_SUMS not in self._rules or not env.is_monetary(totals[0].concept):
            return
        checks = self._examined(_MEMBER_SUMS, totals, role)
        made = [c for c in checks if c.relation and local_name(c.case.axis or "") in ADDITIVE_AXES]
        for check in made:
            self._take(check, role)
        # The rule passes over a line that a note breaks down further.
        axes = {check.case.axis for check in made}
        for relation, where, axis in sums_around(env, totals[0]):
            is_meant = where == role and relation.total in totals and axis not in axes
            if (
                is_meant
                and local_name(axis or "") in ADDITIVE_AXES
                and _is_unfooted_breakdown(relation)
            ):
                self._not_footed(
                    "its members give another sum, and may be partial", relation.total, role
                )

    def _examined(self, number: str, facts: Sequence[Fact], role: str) -> list[Check]:
        """As `find_check` makes them, so that the auditors and `verify` find the same."""
        checks = examine(self._env, find_rule(number), facts)
        return [check for check in checks if check.case.statement == role]

    def _take(self, check: Check, role: str) -> None:
        assert check.fact
        relation = check.relation
        if relation is None:
            # A member's amount is footed across the table, as a part of its line.
            if (
                check.fact.amount
                and not check.fact.dimensions
                and self._asks_about(check.fact.concept)
            ):
                self._not_footed(check.message, check.fact, role)
            return
        if relation.holds and not foots(relation) and _is_coarser(relation):
            self._not_footed(
                "the total is rounder than its lines, and differs", relation.total, role
            )
        swept = sweep(self._env, find_rule(check.case.rule)).checks.get(check.case)
        is_further = swept is None or swept.outcome == "skipped"
        is_rounding = not relation.holds and foots(relation)  # of lines rounder than their total
        if not is_further or is_rounding or not covers(self._env, self._scope, check):
            return
        if not relation.holds and _is_partial(self._env, relation, role):
            self._not_footed("the member has only some of the lines", relation.total, role)
        else:
            self.checks.append(check)

    def _not_footed(self, why: str, fact: Fact, role: str, by_column: bool = True) -> None:
        column = f" for {name_column(self._env, fact)}" if by_column else ""
        self.missed.setdefault(why, []).append(quoted(self._env, fact.concept, role) + column)


def _is_coarser(relation: Relation) -> bool:
    return all(relation.total.decimals < fact.decimals for _, fact in relation.terms)


def _is_partial(env: Environment, relation: Relation, role: str) -> bool:
    """A segment, say, need not give every line that the whole company does."""
    total, given = relation.total, {fact.concept for _, fact in relation.terms}
    arcs = env.graph.children(CALCULATION, total.concept, role)
    is_members = relation.basis == "calculation" and bool(total.dimensions)
    return is_members and any(
        a.target not in given and env.aligned(total, a.target, ()) for a in arcs
    )


def _is_unfooted_breakdown(relation: Relation) -> bool:
    """A single member is an "of which" amount, not a breakdown."""
    return len(relation.terms) > 1 and not foots(relation)


def _is_uncalculated_total(env: Environment, concept: str, role: str) -> bool:
    """False where the statement has no calculation at all, which is reported once instead."""
    shown = env.graph.parents(PRESENTATION, concept, role)
    return (
        any("total" in (arc.preferred_label or "").lower() for arc in shown)
        and env.is_monetary(concept)
        and bool(env.graph.network(CALCULATION, role))
        and not env.graph.children(CALCULATION, concept)
    )
