from collections.abc import Iterable
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.cover import as_flag
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.dividends import COMMON_DECLARED, PAYABLE_PER_SHARE, PREFERRED_DECLARED
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import Fact, gaap

RULE = dqc_rule(
    "0180",
    "Dividends declared per share",
    kind="structure",
    idle="the filing has no income statement or parenthetical, and pays no dividends",
    relies_on=("roles",),
)


def _not_payable(env: Environment, statements: Iterable[Statement]) -> Conditions:
    facts = env.facts_of(PAYABLE_PER_SHARE)
    for statement in statements:
        arc = env.shown(statement.role).get(PAYABLE_PER_SHARE)
        condition = require(
            not (arc and facts),
            facts[0] if arc and facts else PAYABLE_PER_SHARE,
            '"{title}" shows {subject:concept}, which is what is owed on one day, not the dividend '
            "for a period. Use {use:concept}, with the statement's period.",
            title=statement.title,
            use=COMMON_DECLARED,
        ).at(statement.role)
        yield condition.citing([arc], facts[1:]) if arc else condition


@RULE.assertion(10147)
def not_payable_on_the_income_statement(env: Environment) -> Conditions:
    """The income statement must not show dividends payable per share, if that has any fact."""
    heading = "us-gaap:IncomeStatementAbstract"
    return _not_payable(env, (s for s in env.face_statements if heading in env.shown(s.role)))


@RULE.assertion(10154)
def not_payable_in_parentheticals(env: Environment) -> Conditions:
    """Nor may a parenthetical."""
    return _not_payable(env, (s for s in env.financial_statements if s.is_parenthetical))


class _Declared(NamedTuple):
    number: int
    paid: str
    charged: str  # or, failing that, the part of it that is in cash
    per_share: str

    def subjects(self, env: Environment) -> list[Fact]:
        return env.numbers_of(gaap(self.paid))

    def test(self, env: Environment, paid: Fact) -> Conditions:
        def beside(concept: str) -> list[Fact]:
            return [fact for fact in env.in_any_unit(paid, gaap(concept)) if not fact.is_nil]

        for charged in beside(self.charged) or beside(f"{self.charged}Cash"):
            condition = require(
                charged.value == paid.value or beside(self.per_share),
                paid,
                "{reported}, but {charged:label} is {charged}. Where the dividends paid differ "
                "from those declared, tag {per_share:concept} for the period; or, if the report "
                "does not give it, set DividendsPerShareNotDisclosed to true.",
                charged=charged,
                per_share=self.per_share,
            )
            # The DQC's rule says nothing where the flag is absent, though its message suggests it.
            yield condition.citing(related=[charged]).excused_if(
                not _claims_disclosure(env), "the filer does not claim to give dividends per share"
            )


def _claims_disclosure(env: Environment) -> bool:
    def find() -> bool:
        flags = (f for f in env.facts if f.concept.endswith(":DividendsPerShareNotDisclosed"))
        return any(not as_flag(flag) for flag in flags)

    return env.has_flag("DividendsPerShareNotDisclosed") and env.remember("gives dividends", find)


RULE.table(
    """Where the dividends paid on common or on preferred stock differ from those charged to equity,
    the dividend declared per share must be given. This is demanded only of a filer that has the
    flag DividendsPerShareNotDisclosed and does not set it to true.""",
    _Declared(10148, "PaymentsOfDividendsCommonStock", "DividendsCommonStock", COMMON_DECLARED),
    _Declared(
        10149,
        "PaymentsOfDividendsPreferredStockAndPreferenceStock",
        "DividendsPreferredStock",
        PREFERRED_DECLARED,
    ),
)
