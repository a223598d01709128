import re
from collections.abc import Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.lists import ConceptList, Under
from auditflow.errors import TaxonomyError
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.equity import in_equity_statement
from auditflow.rules.dqc.names import EQUITY_COMPONENTS, NONCONTROLLING_MEMBERS, TOTAL_EQUITY
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import Fact, concepts, without_axes

RULE = dqc_rule(
    "0196",
    "Opening and closing balances of equity",
    kind="structure",
    idle="no balance is on a component of equity that the rule covers",
    relies_on=("tables",),
)

_EQUITY = concepts(
    f"""StockholdersEquity {TOTAL_EQUITY} PartnersCapital MembersEquity MembersCapital
    PartnersCapitalIncludingPortionAttributableToNoncontrollingInterest
    LimitedLiabilityCompanyLlcMembersEquityIncludingPortionAttributableToNoncontrollingInterest
    TemporaryEquityCarryingAmountAttributableToParent
    TemporaryEquityCarryingAmountIncludingPortionAttributableToNoncontrollingInterests"""
)
_OR_PREFERRED = (*_EQUITY, *concepts("PreferredStockValue PreferredStockValueOutstanding"))
_OF_TAX = concepts(
    """AccumulatedOtherComprehensiveIncomeLossBeforeTax1 AociBeforeTaxAttributableToParent
    AociTaxAttributableToParent AociIncludingPortionAttributableToNoncontrollingInterestTax"""
)


class _Column(NamedTuple):
    number: int
    members: tuple[str, ...]
    balances: tuple[str, ...]  # the concepts that may give its balance
    counts_shares: bool = False  # so that only amounts are tested
    statement_only: bool = False  # the notes may use its member for other things
    parts: ConceptList | None = None  # further members, which FASB puts under these


_AOCI = "AccumulatedOtherComprehensiveIncomeMember"
_OTHER_INCOME = _Column(
    10633, concepts(_AOCI), _OR_PREFERRED + _OF_TAX, parts=ConceptList(Under(_AOCI))
)
_NONCONTROLLING = _Column(
    10635,
    concepts(NONCONTROLLING_MEMBERS),
    _OR_PREFERRED,
    parts=ConceptList(Under(NONCONTROLLING_MEMBERS)),
)
_COLUMNS = (
    _Column(10628, concepts("CommonStockMember"), _EQUITY, counts_shares=True, statement_only=True),
    _Column(
        10629, concepts("PreferredStockMember"), _EQUITY, counts_shares=True, statement_only=True
    ),
    _Column(
        10630,
        concepts(
            """RetainedEarningsMember RetainedEarningsAppropriatedMember
            RetainedEarningsUnappropriatedMember"""
        ),
        _OR_PREFERRED,
    ),
    _Column(
        10631,
        concepts("TreasuryStockCommonMember TreasuryStockPreferredMember"),
        _OR_PREFERRED,
        counts_shares=True,
    ),
    _Column(10632, concepts("AdditionalPaidInCapitalMember"), _OR_PREFERRED),
    _OTHER_INCOME,
    _NONCONTROLLING,
)
_NAMED = {member: column for column in _COLUMNS for member in column.members}


def _by_name(member: str) -> _Column | None:
    """FASB names the parts of other comprehensive income alike."""
    if member not in _NAMED and re.match("us-gaap:(Aoci|Accumulated(?!Distributions))", member):
        return _NONCONTROLLING if "Noncontrolling" in member else _OTHER_INCOME
    return _NAMED.get(member)


def _column(env: Environment, member: str) -> _Column | None:
    """The name decides only where FASB's relationships cannot be had."""
    try:
        parts = (column for column in _COLUMNS if column.parts and column.parts.has(env, member))
        return _NAMED.get(member) or next(parts, None)
    except TaxonomyError:
        if column := _by_name(member):
            return column
        raise


def _balances(env: Environment) -> dict[str, list[Fact]]:
    """The values at an instant, by component of equity."""

    def collect() -> dict[str, list[Fact]]:
        facts = (f for f in env.facts_on(EQUITY_COMPONENTS) if f.period.is_instant and not f.is_nil)
        return grouped_by(facts, lambda fact: fact.member(EQUITY_COMPONENTS) or "")

    return env.remember("balances of equity", collect)


def _row(fact: Fact) -> tuple[object, ...]:
    return fact.period, fact.unit, fact.entity, without_axes(fact.dimensions, EQUITY_COMPONENTS)


def _standard_rows(env: Environment, column: _Column) -> set[tuple[object, ...]]:
    """Where the statement of equity gives the column's balance with a standard concept."""

    def collect() -> Iterator[Fact]:
        for member, facts in _balances(env).items():
            shown = [
                f for f in facts if f.concept in column.balances and in_equity_statement(env, f)
            ]
            if shown and (_column(env, member) if column.parts else _NAMED.get(member)) is column:
                yield from shown

    return env.remember(("standard balances", column.number), lambda: set(map(_row, collect())))


@RULE.assertion(each=_balances)
def balances_use_the_concepts_of_equity(env: Environment, member: str) -> Conditions:
    """On common, preferred or treasury stock, paid-in capital, retained earnings, other
    comprehensive income or noncontrolling interest, a value at an instant, other than zero, must be
    tagged as equity or capital as a whole: the member says which part it is. The three columns of
    stock may count shares, and those of common and preferred stock are tested only in the statement
    of equity. An extension is allowed beside a standard balance of that statement."""
    suspects = [f for f in _balances(env)[member] if f.concept not in _EQUITY and f.value != 0]
    if not (column := _column(env, member) if suspects else _by_name(member)):
        return
    faults = [
        fact
        for fact in suspects
        if fact.concept not in column.balances
        and (not column.counts_shares or env.is_monetary(fact.concept))
        and (not column.statement_only or in_equity_statement(env, fact))
    ]
    if not faults:
        yield require(True, member).numbered(column.number).at(axis=EQUITY_COMPONENTS)
    for fact in faults:
        is_extension = not env.is_standard(fact.concept)
        condition = fail(
            fact,
            "{reported} on {member:label}, where a value at an instant is that component's opening "
            "or closing balance. If it is one, tag it as {use:concept} in place of "
            "{subject.concept}. If not, "
            + ("make the extension a duration if it is a change in equity, or " * is_extension)
            + "remove the member.",
            member=member,
            use=TOTAL_EQUITY if column is _NONCONTROLLING else _total(env),
        )
        yield (
            condition.numbered(column.number)
            .at(axis=EQUITY_COMPONENTS)
            .unless(
                is_extension and _row(fact) in _standard_rows(env, column),
                "it is an extension beside a standard balance",
            )
        )


def _total(env: Environment) -> str:
    """The concept that the filer uses for its permanent equity."""
    return max(
        (c for c in _EQUITY if "Temporary" not in c), key=lambda concept: len(env.facts_of(concept))
    )
