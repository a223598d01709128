"""DQC 0167: a balance sheet or an income statement has a calculation, and it is in one piece."""

from collections.abc import Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check, Rule, dqc
from auditflow.rules.structure.checks import as_far_as_possible
from auditflow.rules.structure.lists import gaap, is_standard, standard_calculations
from auditflow.rules.structure.paths import below
from auditflow.rules.structure.queries import (
    amounts_shown,
    is_registration,
    main_statements,
    shown,
)
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import CALCULATION


class _Kind(NamedTuple):
    assertion: Assertion
    heading: str  # a statement is of this kind by its heading, or by a word of its role's URI
    word: str
    not_word: str | None = None
    fewest_amounts: int = 0  # with fewer, there is nothing to calculate
    apart: tuple[str, ...] = ()  # a total and a part that need not be joined


_KINDS = (
    _Kind(dqc("0167", 10099), "us-gaap:StatementOfFinancialPositionAbstract", "financialposition"),
    _Kind(
        dqc("0167", 10100),
        "us-gaap:IncomeStatementAbstract",
        "incomestatement",
        apart=gaap(
            """NetIncomeLossAvailableToCommonStockholdersDiluted
            NetIncomeLossAvailableToCommonStockholdersBasic"""
        ),
    ),
    _Kind(
        dqc("0167", 10101),
        "us-gaap:StatementOfIncomeAndComprehensiveIncomeAbstract",
        "comprehensiveincome",
        not_word="incomestatement",
        fewest_amounts=2,
    ),
)


def sweep(env: Environment) -> Iterator[Check]:
    kinds = () if is_registration(env) else _KINDS
    return as_far_as_possible(_check(env, kind) for kind in kinds)


def _check(env: Environment, kind: _Kind) -> Iterator[Check]:
    roles = [
        statement.role
        for statement in main_statements(env)
        if (kind.heading in shown(env, statement.role) or kind.word in statement.name)
        and not (kind.not_word and kind.not_word in statement.name)
    ]
    if calculated := [role for role in roles if env.graph.network(CALCULATION, role)]:
        yield from as_far_as_possible(_in_one_piece(env, kind, role) for role in calculated)
        return
    for role in roles:
        if len(amounts := amounts_shown(env, role)) >= kind.fewest_amounts:
            message = (
                "The statement has no calculation, so nothing says how its lines add up. Add one, "
                "in the same role as its presentation."
            )
            path = [shown(env, role)[concept.name] for concept in amounts]
            yield kind.assertion.check("violation", None, message, statement=role, path=path)


def _in_one_piece(env: Environment, kind: _Kind, role: str) -> Iterator[Check]:
    roots = [root for root in env.graph.roots(CALCULATION, role) if is_standard(env, root)]
    trees = {
        root: below(standard_calculations(env), CALCULATION, [root])
        for root in (roots if len(roots) > 1 else ())
    }
    strays = {
        part: tree[part]
        for total, tree in trees.items()
        for part in roots
        if part != total and part in tree and (total, part) != kind.apart
    }
    if not strays:
        yield kind.assertion.check("consistent", None, statement=role)
    for part, path in strays.items():
        message = (
            f"{quoted(env, part, role)} adds into no total, though in US-GAAP it is a part of "
            f"{quoted(env, path[0].source, role)}, which the statement calculates separately. Add "
            "the missing calculation, so that the two are one tree."
        )
        own = env.graph.children(CALCULATION, part, role)[0]
        yield kind.assertion.check("violation", part, message, statement=role, path=(*path, own))


RULE = Rule(
    number="0167",
    title="Missing or broken statement calculations",
    description=(
        "The balance sheet, the income statement and the statement of comprehensive income must "
        "each have a calculation in their own role. Where it has several top totals, none may be "
        "a part of another in the taxonomy's calculations. Registration statements are excused."
    ),
    sweep=sweep,
    idle="the filing is a registration statement, or has no balance sheet or income statement",
    relies_on=("statements",),
)
