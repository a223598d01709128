"""The evidence on a discrepancy that no one tie has: slips, other ties and other figures."""

from collections import Counter
from collections.abc import Hashable, Iterator
from decimal import Decimal
from itertools import islice

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.relation import Relation, added
from auditflow.environment.tables import Table, by_size, column_of, tables
from auditflow.rules.model import Check, Indicator
from auditflow.rules.tieout.arithmetic import is_coarser, last_digit, precision
from auditflow.rules.tieout.family import numerical
from auditflow.rules.tieout.sums import (
    FAILS_IN_PERIOD,
    FAILS_OFTEN,
    HOLDS_IN_PERIOD,
    HOLDS_IN_PERIODS,
    MIXED_PRECISION,
    NEVER_HOLDS,
    WEAK_SLIP,
    is_telling,
)
from auditflow.rules.tieout.suspects import Suspect
from auditflow.rules.tieout.ties import history, page, periods
from auditflow.xbrl.values import Fact

_CLOSES = "One slip of sign, scale or swapped digits would close it"
SLIP_BY_CHANCE = numerical("slip_by_chance", 1.0, f"{_CLOSES}, though that may be chance.")
SLIP = numerical("slip", 3.0, f"{_CLOSES}.")
EXACT_SLIP = numerical("exact_slip", 5.0, f"{_CLOSES}, to many digits.")
SIGN_ONLY = numerical("sign_only", -0.5, "A wrong sign may be the sum's, not the number's.")
SECOND_TIE = numerical("second_tie", 3.0, "The same correction closes a second tie.")
THIRD_TIE = numerical("third_tie", 4.0, "The same correction closes several other ties.")
ALSO_ODD = numerical("also_odd", 1.5, "The figure also looks wrong by itself.")
FROM_TEXT = numerical(
    "from_text", -2.5, "The figure in doubt is rounded more than the others, as in running text."
)
CLEARED = numerical("cleared", -3.0, "Correcting any one figure would break a tie that holds.")
SMALL_GAP = numerical("small_gap", -3.0, "The gap is only a few units of the last digit.")
GAP_IS_A_FIGURE = numerical(
    "gap_is_a_figure", -3.0, "The gap equals another figure, which the sum omits or counts twice."
)
OUT_OF_LINE = numerical("out_of_line", 1.0, "The correction brings it in line with other periods.")
IN_LINE = numerical("in_line", -1.0, "The correction would take it away from its other periods.")

MISPLACED = numerical(
    "misplaced", 4.0, "A line has no value here, and its value for another period fills the gap."
)

_MAX_BESIDE = 200
_ELSEWHERE = (FAILS_IN_PERIOD, FAILS_OFTEN, NEVER_HOLDS)
_OUTSIDE_SUMS = {page.RULE.number, history.RULE.number, periods.RULE.number}


def without_own_precision(checks: list[Check], suspect: Suspect) -> list[Check]:
    """A tag at the wrong scale often has the precision that goes with it. That excuses nothing."""
    if suspect.slip.kind != "scale":
        return checks
    kept = (tuple(each for each in c.indicators if each != MIXED_PRECISION) for c in checks)
    return [check._replace(indicators=own) for check, own in zip(checks, kept, strict=True)]


def without_own_failures(checks: list[Check]) -> list[Check]:
    """A wrong balance closes one period and opens the next. Neither failure excuses the other."""
    if len({check.case.period for check in checks}) < 2:
        return checks
    lines = Counter((c.case.code, c.case.concept, c.case.dimensions) for c in checks)
    return [
        check._replace(indicators=_as_if_corrected(check.indicators))
        if lines[check.case.code, check.case.concept, check.case.dimensions] > 1
        else check
        for check in checks
    ]


def _as_if_corrected(indicators: tuple[Indicator, ...]) -> tuple[Indicator, ...]:
    kept = [each for each in indicators if each not in _ELSEWHERE]
    is_known = HOLDS_IN_PERIOD in kept or HOLDS_IN_PERIODS in kept
    return (*kept, *(() if is_known else (HOLDS_IN_PERIOD,)))


def weighed(env: Environment, checks: list[Check], suspect: Suspect) -> Iterator[Indicator]:
    """What the numbers say of the ties that fail because of this suspect."""
    slip = suspect.slip
    # Sums still hold when a whole column has the wrong date or scale, or when a comparative was
    # changed with its totals. So they clear nothing that only the page or history speaks against.
    can_be_cleared = any(check.case.rule not in _OUTSIDE_SUMS for check in checks)
    if slip.surprise > WEAK_SLIP:
        yield EXACT_SLIP if slip.surprise > 6 else SLIP if slip.surprise > 3 else SLIP_BY_CHANCE
        if slip.kind == "sign":
            yield SIGN_ONLY
    relation = checks[0].relation
    is_from_text = slip.kind != "scale" and relation is not None and is_coarser(slip.fact, relation)
    is_cleared = suspect.breaks > 0 and can_be_cleared
    # A figure on another basis, or a correction that other ties refute, closes ties by itself.
    if (count := min(len(checks), suspect.independent)) > 1 and not (is_from_text or is_cleared):
        yield THIRD_TIE if count > 2 else SECOND_TIE
    if relation and not all(check.relation for check in checks):
        yield ALSO_ODD
    if is_from_text:
        yield FROM_TEXT
    if is_cleared:
        yield CLEARED
    if suspect.likeness > 1:
        yield OUT_OF_LINE
    elif suspect.likeness < -1 and slip.surprise > WEAK_SLIP and can_be_cleared:
        yield IN_LINE
    if relation and relation.comparison == "=" and not relation.per:
        if _is_small(relation):
            yield SMALL_GAP
        elif _gap_is_a_figure(env, checks[0], relation):
            yield GAP_IS_A_FIGURE


def _is_small(relation: Relation) -> bool:
    """Also by the digits that are printed, which may be fewer than the tags claim."""
    amounts = [fact.amount for fact in relation.facts if fact.value]
    unit = min(map(last_digit, amounts), default=Decimal(0))
    miss = relation.difference
    is_few = miss <= max(
        2 * relation.tolerance, unit * min(len(amounts), 8), last_digit(relation.total.amount) / 2
    )
    return is_few and 100 * miss < max(map(abs, amounts), default=0)


def _gap_is_a_figure(env: Environment, check: Check, relation: Relation) -> bool:
    """A figure of the total's column or line, with digits enough that the match is no chance."""
    table, total = tables(env).get(check.case.statement or ""), relation.total
    if table is None:
        return False
    line = table.cells.get(total.concept, {})
    across = (fact for fact in env.breakdown(total) if column_of(fact) in line)
    down = _by_date(env, table).get((total.period.end, total.dimensions, total.unit), ())
    beside = [*islice(down, _MAX_BESIDE), *islice(across, _MAX_BESIDE)]
    miss = relation.difference
    return any(
        abs(abs(fact.amount) - miss) <= precision(fact)
        and is_telling(fact, added([fact]), 10 * len(beside))
        for fact in beside
    )


def _by_date(env: Environment, table: Table) -> dict[Hashable, list[Fact]]:
    def index() -> dict[Hashable, list[Fact]]:
        facts = (fact for cells in table.cells.values() for fact in cells.values())
        return grouped_by(facts, lambda fact: (fact.period.end, fact.dimensions, fact.unit))

    return env.remember(("by date", table.role), index)


def misplaced(env: Environment, check: Check) -> Fact | None:
    """A figure that belongs in a sum that fails, and stands alone in another period."""
    relation, table = check.relation, tables(env).get(check.case.statement or "")
    if not (table and relation and relation.comparison == "=" and relation.terms):
        return None
    miss, room = relation.difference, relation.tolerance
    periods_in_sum = {fact.period for fact in relation.facts}
    usual = min(table.periods[period] for period in periods_in_sum)
    for fact in by_size(env).get(miss, [])[:_MAX_BESIDE] if not room or miss > 50 * room else ():
        cells = table.cells.get(fact.concept, {})
        meant = (p for p in periods_in_sum if abs(p.days - fact.period.days) <= 7)
        lacking = any(column_of(fact)._replace(period=period) not in cells for period in meant)
        is_stray = 3 * table.periods[fact.period] < usual or len(env.aligned(fact)) > 1
        if lacking and is_stray and column_of(fact) in cells and fact.unit == relation.total.unit:
            return fact
    return None
