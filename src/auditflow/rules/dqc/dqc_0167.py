from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.lists import standard_calculations
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, all_but, fail, require
from auditflow.rules.kit.forms import REGISTRATION
from auditflow.xbrl.values import CALCULATION, gaap

RULE = dqc_rule(
    "0167",
    "Missing or broken statement calculations",
    kind="structure",
    idle="the filing is a registration statement, or has no balance sheet or income statement",
    relies_on=("statements",),
)


class _Calculated(NamedTuple):
    """A kind of statement, known by its heading or by a word of its role's URI."""

    number: int
    heading: str
    word: str
    not_word: str | None = None
    fewest_amounts: int = 0  # with fewer, there is nothing to calculate
    apart: tuple[str, ...] = ()  # a total and a part that need not be joined

    def subjects(self, env: Environment) -> list[str]:
        roles = [
            statement.role
            for statement in env.main_statements
            if (gaap(self.heading) in env.shown(statement.role) or self.word in statement.name)
            and not (self.not_word and self.not_word in statement.name)
        ]
        return [role for role in roles if env.graph.network(CALCULATION, role)] or roles

    def test(self, env: Environment, role: str) -> Conditions:
        if env.graph.network(CALCULATION, role):
            yield from self._is_one_tree(env, role)
        elif len(amounts := env.amounts_shown(role)) >= self.fewest_amounts:
            failure = fail(
                None,
                '"{title}" has no calculation, so nothing says how its lines add up. Add one, in '
                "the same role as its presentation.",
                title=env.statement(role).title,
            )
            yield failure.at(role).citing(env.shown(role)[concept.name] for concept in amounts)

    def _is_one_tree(self, env: Environment, role: str) -> Conditions:
        roots = [root for root in env.graph.roots(CALCULATION, role) if env.is_standard(root)]
        strays = {
            part: tree[part]
            for total in (roots if len(roots) > 1 else ())
            for tree in [below(standard_calculations(env), CALCULATION, [total])]
            for part in roots
            if part != total and part in tree and (total, part) != self.apart
        }
        if not strays:
            yield require(True, None).at(role)
        for part, path in strays.items():
            failure = fail(
                part,
                "{subject:line} adds into no total, though in US-GAAP it is a part of "
                "{total:line}, which the statement calculates separately. Add it to the "
                "calculation of that total, or of a subtotal of it, so that the two are one tree.",
                total=path[0].source,
            )
            yield failure.at(role).citing((*path, env.graph.children(CALCULATION, part, role)[0]))


_TO_COMMON = "us-gaap:NetIncomeLossAvailableToCommonStockholders"

RULE.table(
    """The balance sheet, the income statement and the statement of comprehensive income must each
    have a calculation in their own role. Where it has several top totals, none may be a part of
    another in the taxonomy's calculations. Registration statements are excused.""",
    _Calculated(10099, "StatementOfFinancialPositionAbstract", "financialposition"),
    _Calculated(
        10100,
        "IncomeStatementAbstract",
        "incomestatement",
        apart=(f"{_TO_COMMON}Diluted", f"{_TO_COMMON}Basic"),
    ),
    _Calculated(
        10101,
        "StatementOfIncomeAndComprehensiveIncomeAbstract",
        "comprehensiveincome",
        not_word="incomestatement",
        fewest_amounts=2,
    ),
    forms=all_but(REGISTRATION),
)
