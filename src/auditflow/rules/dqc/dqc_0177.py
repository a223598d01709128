from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.paths import on_axis
from auditflow.environment.relation import Relation, added, coarsest, sum_of
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, compare, skip
from auditflow.xbrl.values import DOMAIN_MEMBER, Fact, local_name, without_axes

RULE = dqc_rule(
    "0177",
    "Compensation actually paid",
    kind="sum",
    idle="the filing does not reconcile executives' compensation to what was actually paid",
    by_any_fact=True,
)

_ADJUSTMENTS, _EXECUTIVES = "ecd:AdjToCompAxis", "ecd:ExecutiveCategoryAxis"
_ALL = "ecd:AllAdjToCompMember"
# Filers' own subtotals, which they do not place above their parts.
_SUBTOTALS = {
    "PensionValueAndEquityAwardsValueInCompensationTableForTheApplicableYearMember",
    "ChangeInPensionValueAndEquityAwardValueMember",
    "NetAdjustmentsForPensionMember",
    "EquityAwardsAdjustmentsChangeInFairValueAsOfVestingDateOfVestedAwardsDuringCurrentYearMember",
    "TotalDeductionsMember",
}


@RULE.assertion(10132)
def principal_officer(env: Environment) -> Conditions:
    """The compensation actually paid to the principal executive officer must equal the total
    compensation plus the adjustments, within two units. An adjustment under a reported subtotal is
    left out, and five extension members that are known to be subtotals excuse the sum."""
    members = on_axis(env.graph, _ADJUSTMENTS)
    if _SUBTOTALS.isdisjoint(map(local_name, members)):
        yield from _reconciled(env, "PeoMember", "PeoTotalCompAmt", "PeoActuallyPaidCompAmt")
    else:
        yield skip(_ADJUSTMENTS, "the adjustments include a subtotal beside its parts")


@RULE.assertion(10133)
def other_officers(env: Environment) -> Conditions:
    """So must the average for the other named officers, whatever the members."""
    return _reconciled(
        env, "NonPeoNeoMember", "NonPeoNeoAvgTotalCompAmt", "NonPeoNeoAvgCompActuallyPaidAmt"
    )


def _reconciled(env: Environment, category: str, total_name: str, paid_name: str) -> Conditions:
    adjustments = (
        fact
        for fact in env.numbers_of("ecd:AdjToCompAmt")
        if fact.member(_EXECUTIVES) == f"ecd:{category}"
        and fact.member(_ADJUSTMENTS) not in (None, _ALL)
    )
    columns = grouped_by(adjustments, _column)
    for paid in env.numbers_of(f"ecd:{paid_name}") if columns else ():
        parts = _outermost(env, columns.get((paid.period, paid.dimensions, paid.unit), []))
        adjusted = sum_of(added(parts))
        for total in env.aligned(paid, f"ecd:{total_name}") if adjusted else ():
            terms, decimals = added((total, *parts)), min(5, coarsest(*parts))
            yield compare(
                Relation("identity", paid, "=", terms, decimals, slack=2),
                "{reported}, which is {gap} than {total:label} of {total} plus adjustments of "
                "{adjusted}. Tag each deduction as a negative amount, whatever its member is "
                "called, and place any subtotal above its parts on {axis:concept}.",
                total=total,
                adjusted=adjusted,
                axis=_ADJUSTMENTS,
            )


def _column(fact: Fact) -> tuple[object, ...]:
    return fact.period, without_axes(fact.dimensions, _ADJUSTMENTS, _EXECUTIVES), fact.unit


def _outermost(env: Environment, facts: list[Fact]) -> list[Fact]:
    members = {fact: fact.member(_ADJUSTMENTS) or "" for fact in facts}
    reported = set(members.values())
    return [f for f in facts if reported.isdisjoint(env.graph.ancestors(DOMAIN_MEMBER, members[f]))]
