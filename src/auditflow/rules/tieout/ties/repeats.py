"""One figure in two places."""

from collections.abc import Iterable, Iterator

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects, conflict
from auditflow.environment.footing import by_rounding
from auditflow.environment.relation import Relation, Term, added
from auditflow.environment.tables import homes
from auditflow.rules.kit import Conditions, compare, require
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.family import structural, tie_rule
from auditflow.rules.tieout.sums import Sum, conditions
from auditflow.rules.tieout.twins import Twins, equal_lines, is_lasting, like_digits, line_of
from auditflow.xbrl.amounts import ONE

RULE = tie_rule("TIE-REPEATS", "Repeated figures", idle="the filing gives no number twice")

SAME_FACT = structural(
    "same_fact", 5.0, "The two tags have the same concept, period, members and unit."
)

TWO_LINES = structural("two_lines", -3.0, "Nothing declares that the two lines are one figure.")
TWO_FIGURES = structural("two_figures", -2.0, "Nothing declares that the two figures are one.")
TWO_DATES = structural("two_dates", -1.0, "It is one line at two dates, which may well differ.")
LASTING = structural("lasting", 2.5, "Such a figure seldom changes.")


@RULE.assertion(1)
def tags_agree(env: Environment) -> Conditions:
    """A fact that is tagged more than once must have one value, within its rounding."""
    for fact in {aspects(f): f for f in reversed(env.facts) if f.value is not None}.values():
        tags = env.duplicates(fact)
        if pair := conflict(tags) if tags[1:] else None:
            # The tags that stand for these values in the other ties.
            counted = {(tag.value, tag.decimals): tag for tag in env.aligned(fact)}
            one, other = (counted.get((tag.value, tag.decimals), tag) for tag in pair)
            relation = Relation("identity", one, "=", added([other]))
            if one.decimals != other.decimals:
                relation = by_rounding(relation)
            text = "{reported} in one place, and as {other} in another."
            yield compare(relation, text, other=other).indicated_by(SAME_FACT)
        elif tags[1:]:
            # With no relation it ties nothing: a wrong figure is usually copied to every place.
            yield require(True, fact)


@RULE.assertion(2)
def equal_lines_stay_equal(env: Environment) -> Conditions:
    """Two lines that give the same figure in other periods must do so in this one."""
    sums = _equations(env, equal_lines(env), TWO_LINES)
    return conditions(
        env, sums, "{reported}, but {terms}, which elsewhere equals it, is {computed}."
    )


@RULE.assertion(3)
def copies_are_true(env: Environment) -> Conditions:
    """A figure must not be another of its period, or its own earlier balance, with a slip in it."""
    sums = _equations(env, like_digits(env), TWO_FIGURES)
    return conditions(env, sums, "{reported}, but {terms} has the same digits: {computed}.")


def _equations(env: Environment, pairs: Iterable[Twins], base: Indicator) -> Iterator[Sum]:
    for one, other, is_opposite in pairs:
        if table := homes(env).get(one.id):
            lines = line_of(one), line_of(other)
            is_one_line = lines[0] == lines[1]
            indicators = (
                TWO_DATES if is_one_line else base,
                LASTING if is_one_line and is_lasting(one.concept) else None,
            )
            pattern = lines if base is TWO_LINES else (one.id, other.id)
            terms = (Term(-ONE if is_opposite else ONE, other),)
            yield Sum(one, terms, table, pattern, frozenset(), indicators, is_in_table=False)
