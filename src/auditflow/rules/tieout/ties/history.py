"""This filing against the company's earlier ones. docs/history.md describes it."""

from collections.abc import Sequence

from auditflow.environment import Environment
from auditflow.errors import UndecidedError
from auditflow.rules.kit import Condition, Conditions, compare, fail, skip
from auditflow.rules.tieout.earlier import splits
from auditflow.rules.tieout.earlier.comparisons import (
    Comparison,
    against,
    comparatives,
    years_to_date,
)
from auditflow.rules.tieout.earlier.folding import Fold, folded
from auditflow.rules.tieout.earlier.reasons import SPLIT, Reasons
from auditflow.rules.tieout.earlier.renamed import renamings
from auditflow.rules.tieout.family import structural, tie_rule
from auditflow.rules.wording import quoted
from auditflow.xbrl.amounts import grouped, rounded

RULE = tie_rule(
    "TIE-HISTORY",
    "Agreement with earlier filings",
    idle="comparatives were not compared, since no earlier filing with the same periods was given "
    "with --previous",
)

# Enough for a finding though the number foots, since its totals may have been changed with it.
FILED_BEFORE = structural(
    "filed_before", 5.0, "An earlier filing gave the same concept, period, members and unit."
)
EARLIER_QUARTERS = structural(
    "earlier_quarters", 4.0, "An earlier filing gave the same line for the rest of the period."
)
NEW_CONCEPT = structural(
    "new_concept",
    -8.0,
    "The amount is as filed, and a company may move a line to a better concept.",
)

_NAMED = 3  # of a fold's other numbers, in its message
_CITED = 20
_FOLDED = "it changed together with another number, under which it is reported"


@RULE.assertion(1)
def comparatives_are_as_filed(env: Environment) -> Conditions:
    """A comparative or an opening balance must be what the company last filed for it."""
    if env.history.obstacle:
        raise UndecidedError(env.history.obstacle)
    if not env.history.filings:
        return
    comparisons = _comparatives(env)
    yield from _conditions(env, comparisons, Reasons(env, comparisons))
    if adjusted := [c for c in comparisons if c.split != 1 and c.relation.holds]:
        first = max(adjusted, key=lambda comparison: comparison.fact.amount)
        text = (
            "{reported}, but {filing} gave {before}. That fits a {ratio} stock split, and "
            "{count:,} comparatives do so in all."
        )
        before, ratio = first.earlier[0], splits.described(first)
        values = {"filing": first.filing, "before": before.fact, "ratio": ratio}
        condition = compare(against(first.fact, before).relation, text, **values)
        condition.values["count"] = len(adjusted)
        yield condition.at(detail="stock split").indicated_by(FILED_BEFORE, SPLIT)


@RULE.assertion(2)
def year_to_date_adds_up(env: Environment) -> Conditions:
    """An amount for the year to date must be its last quarter plus what was filed before it."""
    if env.history.filings:
        to_date = list(years_to_date(env))
        yield from _conditions(env, to_date, Reasons(env, [*_comparatives(env), *to_date]))


@RULE.assertion(3)
def lines_keep_their_concepts(env: Environment) -> Conditions:
    """A line should keep the concept under which its comparatives were filed."""
    for fact, earlier in renamings(env) if env.history.filings else ():
        text = "{reported} with the concept {new}, but {filing} gave {before} with {old}."
        names = {"new": fact.concept, "old": earlier.fact.concept}
        condition = fail(fact, text, filing=earlier.filing, before=earlier.fact, **names)
        yield condition.at(detail=earlier.fact.concept).indicated_by(NEW_CONCEPT)


def _comparatives(env: Environment) -> list[Comparison]:
    return env.remember("comparatives", lambda: splits.adjusted(env, comparatives(env)))


def _conditions(
    env: Environment, comparisons: Sequence[Comparison], reasons: Reasons
) -> Conditions:
    changed = []
    for comparison in comparisons:
        if comparison.relation.holds:
            yield _condition(comparison, "").indicated_by(reasons.recast(comparison))
        else:
            changed.append(comparison)
    for fold in folded(env, changed, reasons):
        first, *others = fold.changes
        condition = _condition(first, "{reported}{message}", message=_message(env, fold))
        yield condition.citing(related=[c.fact for c in others[:_CITED]]).indicated_by(fold.reason)
        yield from (skip(other.fact, _FOLDED).at(detail=_detail(other)) for other in others)


def _condition(comparison: Comparison, text: str, **values: object) -> Condition:
    condition = compare(comparison.relation, text, **values).at(detail=_detail(comparison))
    return condition.indicated_by(EARLIER_QUARTERS if comparison.is_to_date else FILED_BEFORE)


def _detail(comparison: Comparison) -> str | None:
    terms = comparison.relation.terms
    return f"with {terms[0].fact.period}" if terms else None


def _message(env: Environment, fold: Fold) -> str:
    """What follows the reported amount."""
    first, *others = fold.changes
    relation, before = first.relation, first.earlier[0].fact
    if first.is_to_date:
        last = relation.terms[0].fact
        filings = " and ".join(dict.fromkeys(str(part.filing) for part in first.earlier))
        message = (
            f" for {first.fact.period}, but {grouped(last.amount)} for {last.period} and the "
            f"{grouped(relation.constant)} in {filings} come to {grouped(relation.computed)}."
        )
    else:
        message = f" for {first.fact.period}, but {first.filing} gave {grouped(before.amount)}"
        if first.split != 1:
            after = grouped(rounded(relation.constant, 4))
            message += f", or {after} after a {splits.described(first)} stock split"
        message += ", with the opposite sign." if first.slip == "sign" else "."
    if not others:
        return message
    named = "; ".join(
        f"{quoted(env, other.fact.concept)}, {grouped(other.fact.amount)} in place of "
        f"{grouped(other.relation.computed)}"
        for other in others[:_NAMED]
    )
    more = f"; and {len(others) - _NAMED:,} more" if others[_NAMED:] else ""
    return f"{message} Changed with it: {named}{more}."
