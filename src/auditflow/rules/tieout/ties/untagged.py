"""Lines that a statement must have, and that have no value."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.environment.relation import Term, sum_of
from auditflow.environment.tables import Column, Table, column_of, numbers, tables
from auditflow.rules.kit import Conditions, require
from auditflow.rules.tieout.family import numerical, structural, tie_rule
from auditflow.rules.wording import name_column
from auditflow.xbrl.values import CALCULATION, Fact, concepts

RULE = tie_rule("TIE-UNTAGGED", "Untagged lines", idle="the statements have no totals")

TOTAL_SHOWN = structural("total_shown", -1.0, "The statement shows this total and its lines.")
MAIN_TOTAL = structural("main_total", 3.0, "Every such statement prints this line.")
TAGGED_ELSEWHERE = numerical("tagged_elsewhere", 1.5, "The statement's other columns have it.")

_MAIN_TOTALS = concepts(
    "Assets LiabilitiesAndStockholdersEquity ifrs-full:Assets ifrs-full:EquityAndLiabilities"
)
# The first is required wherever the second is given.
_PAIRS = [
    "Assets LiabilitiesAndStockholdersEquity",
    "ifrs-full:Assets ifrs-full:EquityAndLiabilities",
    "EarningsPerShareDiluted EarningsPerShareBasic",
    "EarningsPerShareBasic EarningsPerShareDiluted",
    "ifrs-full:DilutedEarningsLossPerShare ifrs-full:BasicEarningsLossPerShare",
]


@RULE.assertion(1)
def totals_are_tagged(env: Environment) -> Conditions:
    """A total on a statement must have a value in each column in which its lines have."""
    required = {concepts(pair)[0] for pair in _PAIRS}
    for statement in env.face_statements:
        table = tables(env)[statement.role]
        shown = {line.concept for line in table.outline} - required
        for concept in env.graph.sources(CALCULATION, table.role):
            for column, terms in _with_lines(env, table, concept) if concept in shown else ():
                text = "{subject:line} has no value for {period}, where its lines add up to {sum}."
                yield (
                    require(
                        env.breakdown(terms[0].fact, concept),
                        concept,
                        text,
                        period=name_column(env, column),
                        sum=sum_of(terms),
                    )
                    .at(table.role, detail=f"{column.period} {column.unit}")
                    .citing(related=[fact for _, fact in terms])
                    .indicated_by(TOTAL_SHOWN, TAGGED_ELSEWHERE if concept in table.cells else None)
                )


@RULE.assertion(2)
def pairs_are_tagged(env: Environment) -> Conditions:
    """Total assets must be given beside total liabilities and equity, and diluted earnings per
    share beside basic, where the statement has that line."""
    for concept, other in map(concepts, _PAIRS):
        for statement in env.main_statements:
            table = tables(env)[statement.role]
            is_shown = concept in _MAIN_TOTALS or any(n.concept == concept for n in table.outline)
            for fact in table.cells.get(other, {}).values() if is_shown else ():
                column = column_of(fact)
                if not (fact.dimensions or table.is_sparse(column)):
                    text = "{subject:line} has no value for {period}, although {other:line} has."
                    is_there, period = env.breakdown(fact, concept), name_column(env, column)
                    yield (
                        require(is_there, concept, text, period=period, other=fact)
                        .at(table.role, detail=f"{column.period} {column.unit}")
                        .citing(related=[fact])
                        .indicated_by(MAIN_TOTAL)
                    )


def _with_lines(env: Environment, table: Table, total: str) -> Iterator[tuple[Column, list[Term]]]:
    """The statement's own columns in which two or more of a total's lines are not zero."""
    found: dict[Column, list[Term]] = {}
    for arc in env.graph.children(CALCULATION, total, table.role):
        cells: dict[Column, Fact] = numbers(env).get(arc.target, {})
        for column, fact in cells.items():
            if fact.value and not column.dimensions:
                found.setdefault(column, []).append(Term(arc.weight, fact))
    fullest = max((n for c, n in table.columns.items() if not c.dimensions), default=0)
    for column, terms in found.items():
        if terms[1:] and 3 * table.columns[column] > 2 * fullest:
            yield column, terms
