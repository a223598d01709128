"""What a question asks about and no check reached. Any such gap keeps the answer from passing."""

from collections.abc import Iterator, Sequence

from auditflow.agents.questions.columns import lines_of
from auditflow.agents.questions.scope import Scope, dated_fact, years_of
from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.rules.model import Check
from auditflow.xbrl.values import CALCULATION

CALCULATIONS = "0126"
TABLE_CALCULATIONS = "0118"
_MAX_NAMED = 5


def gaps_in(env: Environment, scope: Scope, checks: Sequence[Check]) -> Iterator[str]:
    """A sentence for each gap that the scope's checks leave."""
    made = [check for check in checks if check.outcome in ("violation", "consistent")]
    if scope.year and scope.year not in (years := years_of(env, scope)):
        subject = "What you name" if scope.statements or scope.concepts else "The filing"
        others = f", only for {', '.join(map(str, years))}" if years else ""
        yield f"{subject} has no figures for {scope.year}{others}."
        return
    if scope.year and made and not any(map(dated_fact, made)):
        yield f"No figure of {scope.year} was checked."
    if not asks_about_totals(scope):
        return
    if scope.concepts:
        is_summed = any(is_sum(c) or (c.relation and c.relation.basis == "dimension") for c in made)
        if not is_summed and (scope.rules or any(map(env.is_monetary, scope.concepts))):
            yield f"No sum was footed for {listed([env.label(c) for c in scope.concepts])}."
        return
    footed = {check.case.statement for check in made if is_sum(check)}
    unfooted = [s for s in statements_to_foot(env, scope) if s.role not in footed]
    for calculated, why in ((False, "the filer gives no calculation"), (True, "no check applies")):
        if titles := [s.title for s in unfooted if _has_calculation(env, s) == calculated]:
            yield f"The totals of {listed(titles)} were not footed: {why}."


def asks_about_totals(scope: Scope) -> bool:
    return not scope.rules or CALCULATIONS in scope.rules


def is_sum(check: Check) -> bool:
    sums = check.relation
    return sums is not None and sums.basis == "calculation" and check.outcome != "skipped"


def listed(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    return "; ".join(names[:_MAX_NAMED] + ["and more"] * (len(names) > _MAX_NAMED))


def statements_to_foot(env: Environment, scope: Scope) -> list[Statement]:
    if scope.statements:
        named = [env.statement(role) for role in scope.statements]
        return [statement for statement in named if _may_have_totals(env, statement)] or named
    if scope.rules and TABLE_CALCULATIONS not in scope.rules:
        return []  # about one rule, and not about whether the filing adds up
    faces = (s for s in env.statements if s.must_add_up(env.taxonomy.year))
    return [statement for statement in faces if _may_have_totals(env, statement)]


def _may_have_totals(env: Environment, statement: Statement) -> bool:
    """False for a parenthetical or a note's text blocks, which its name also matches."""
    if _has_calculation(env, statement):
        return True
    is_aside = statement.is_parenthetical or "parenthetical" in statement.title.lower()
    return not is_aside and any(map(env.numbers_of, lines_of(env, statement.role)))


def _has_calculation(env: Environment, statement: Statement) -> bool:
    return bool(env.graph.network(CALCULATION, statement.role))
