"""Totals down a column."""

from collections.abc import Iterator
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.members import member_sum
from auditflow.environment.relation import Basis, Term, added
from auditflow.environment.tables import Column, Table, numbers, tables
from auditflow.rules.kit import Conditions
from auditflow.rules.tieout.family import structural, tie_rule
from auditflow.rules.tieout.printed_totals import printed_totals
from auditflow.rules.tieout.sums import Sum, conditions, holds
from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.values import CALCULATION, Fact, concepts

RULE = tie_rule("TIE-FOOTING", "Footing", idle="the filing has no total with its lines")

CALCULATED = structural("calculated", -0.5, "The filing's own calculation declares this sum.")
COMPLETE = structural("complete", 1.5, "Every line of the calculation has a value.")
MOSTLY_ABSENT = structural("mostly_absent", -1.0, "Most lines of the calculation have no value.")
BY_MEMBER = structural("by_member", -1.5, "One of its lines is given only for members.")
OTHER_LINES = structural(
    "other_lines",
    -1.5,
    "The table shows other lines, which the calculation leaves out.",
)
PRINTED = structural(
    "printed", -2.0, "No calculation declares it; only the order of the lines suggests it."
)
LABELLED = structural("labelled", 1.0, "The line is labelled as a total.")
IDENTITY = structural("identity", 0.5, "The meaning of the concepts requires it.")

_TEXT = "{reported}, which is {gap} than its lines' sum of {computed}."
# A total, then what it adds and subtracts. All must have a value.
_IDENTITIES = [
    ("LiabilitiesAndStockholdersEquity", "Assets", ""),
    ("ifrs-full:EquityAndLiabilities", "ifrs-full:Assets", ""),
    ("ifrs-full:Assets", "ifrs-full:Liabilities ifrs-full:Equity", ""),
    ("CommonStockSharesOutstanding", "CommonStockSharesIssued", "TreasuryStockCommonShares"),
    ("CommonStockSharesOutstanding", "CommonStockSharesIssued", "TreasuryStockShares"),
]


@RULE.assertion(1)
def calculations_foot(env: Environment) -> Conditions:
    """Every calculation must foot, within rounding, in each column of its statement or note."""
    return conditions(env, _calculations(env), _TEXT)


@RULE.assertion(2)
def printed_totals_foot(env: Environment) -> Conditions:
    """So must a total that has no calculation, if its lines add up to it in another column."""
    declared = {
        (found.total.id, frozenset(fact.id for _, fact in found.terms))
        for found in _calculations(env)
        if holds(found.total, found.terms)
    }
    sums = (
        Sum(total, terms, table, pattern, _lines(terms), (PRINTED, LABELLED if is_total else None))
        for table in tables(env).values()
        for pattern, total, terms, is_total in printed_totals(env, table)
        if (total.id, frozenset(fact.id for _, fact in terms)) not in declared
    )
    return conditions(env, sums, _TEXT)


@RULE.assertion(3)
def identities_hold(env: Environment) -> Conditions:
    """Assets must equal liabilities and equity, and shares outstanding those issued less those in
    treasury."""
    sums = (found for identity in _IDENTITIES for found in _identities(env, *identity))
    return conditions(env, sums, "{reported}, but the lines that must equal it give {computed}.")


def _calculations(env: Environment) -> list[Sum]:
    def find() -> Iterator[Sum]:
        for role in env.graph.roles(CALCULATION):
            table = tables(env)[role]
            for concept in env.graph.sources(CALCULATION, role):
                cells = table.cells if concept in table.cells else numbers(env)
                for column, total in cells.get(concept, {}).items():
                    if found := _calculation(env, table, total, column):
                        yield found

    return env.remember("calculations as ties", lambda: list(find()))


def _calculation(env: Environment, table: Table, total: Fact, column: Column) -> Sum | None:
    terms: list[Term] = []
    absent: list[tuple[Decimal, str]] = []
    seen, is_direct = {total.concept}, True
    waiting = [(ONE, total.concept)]
    for factor, concept in waiting:
        children = _children(env, table.role, concept)
        if not children:
            absent.append((factor, concept))
        for weight, child in children:
            if fact := numbers(env).get(child, {}).get(column):
                terms.append(Term(factor * weight, fact))
                is_direct &= concept == total.concept
            elif child not in seen:  # a subtotal that this column does not print
                seen.add(child)
                waiting.append((factor * weight, child))
    if not terms:
        return None
    by_member: list[Term] = []
    if absent and not holds(total, tuple(terms)):
        for weight, concept in absent:
            if concept in table.cells and env.breakdown(total, concept):
                facts = member_sum(env, total, concept, table.role) or table.amounts(
                    concept, column
                )
                by_member += added(facts, weight)
    parts = (*terms, *by_member)
    is_mostly_absent = len(absent) > len(terms)
    has_others = any(env.breakdown(total, line) for line in _left_out(env, table, total.concept))
    indicators = (
        CALCULATED,
        None if absent else COMPLETE,
        MOSTLY_ABSENT if is_mostly_absent else None,
        BY_MEMBER if by_member else None,
        OTHER_LINES if has_others else None,
    )
    is_required = len(terms) > 1 and not is_mostly_absent and not table.is_sparse(column)
    basis: Basis = "calculation" if is_direct else "identity"
    return Sum(total, parts, table, total.concept, _lines(parts), indicators, is_required, basis)


def _left_out(env: Environment, table: Table, total: str) -> list[str]:
    """The lines between a total and its first line that are in no calculation of the table."""

    def find() -> list[str]:
        own = {total, *(child for _, child in _children(env, table.role, total))}
        shown = [line.concept for line in table.lines]
        places = [place for place, concept in enumerate(shown) if concept in own]
        between = shown[places[0] : places[-1]] if places else []
        return [
            concept
            for concept in between
            if concept not in own and not env.graph.parents(CALCULATION, concept, table.role)
            if not _children(env, table.role, concept)
        ]

    return env.remember(("left out", table.role, total), find)


def _children(env: Environment, role: str, concept: str) -> list[tuple[Decimal, str]]:
    def find() -> list[tuple[Decimal, str]]:
        return [(arc.weight, arc.target) for arc in env.graph.children(CALCULATION, concept, role)]

    return env.remember_structure(("addends", role, concept), find)


def _identities(env: Environment, name: str, plus: str, minus: str) -> Iterator[Sum]:
    [concept] = concepts(name)
    lines = [(ONE, line) for line in concepts(plus)] + [(-ONE, line) for line in concepts(minus)]
    table = next((table for table in tables(env).values() if concept in table.cells), None)
    for column, total in table.cells[concept].items() if table else ():
        facts = [(weight, numbers(env).get(line, {}).get(column)) for weight, line in lines]
        terms = tuple(Term(weight, fact) for weight, fact in facts if fact)
        if table and len(terms) == len(lines):
            yield Sum(total, terms, table, (name, minus), _lines(terms), (IDENTITY,), not minus)


def _lines(terms: tuple[Term, ...]) -> frozenset[str]:
    return frozenset(fact.concept for _, fact in terms if fact.value)
