"""DQC 0090: in an annual report, lease payments reconcile to the lease liability."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import (
    added,
    coarsest,
    excused,
    form,
    gaap,
    judged,
    nil_note,
    or_zero,
)
from auditflow.rules.model import Assertion, Check, Relation, Rule, dqc
from auditflow.rules.wording import gap, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import CALCULATION, Fact, local_name


class _Leases(NamedTuple):
    assertion: Assertion
    liability: str
    stem: str  # of the concepts for the payments and for the interest in them
    not_commenced: str


_KINDS = (
    _Leases(
        dqc("0090", 9374),
        "us-gaap:OperatingLeaseLiability",
        "LesseeOperatingLeaseLiability",
        "us-gaap:OperatingLeaseLeaseNotYetCommencedMember",
    ),
    _Leases(
        dqc("0090", 9375),
        "us-gaap:FinanceLeaseLiability",
        "FinanceLeaseLiability",
        "us-gaap:FinancingLeaseLeaseNotYetCommencedMember",
    ),
)
_OBLIGATION = "us-gaap:UnrecordedUnconditionalPurchaseObligationBalanceSheetAmount"
_PURCHASES = "us-gaap:UnrecordedUnconditionalPurchaseObligationByCategoryOfItemPurchasedAxis"


def sweep(env: Environment) -> Iterator[Check]:
    for leases in _KINDS:
        for payments in env.facts_of(gaap(f"{leases.stem}PaymentsDue")):
            for liability in () if payments.dimensions else env.aligned(payments, leases.liability):
                check = _check(env, leases, payments, liability)
                if form(env) not in ("10-K", "10-KT", "20-F"):
                    yield excused(check, "only an annual report must give the reconciliation")
                elif check.outcome == "violation" and (reason := _excuse(env, leases)):
                    yield excused(check, reason)
                else:
                    yield check


def _check(env: Environment, leases: _Leases, payments: Fact, liability: Fact) -> Check:
    interest = env.aligned(payments, gaap(f"{leases.stem}UndiscountedExcessAmount"))[:1]
    decimals = min(5, coarsest(payments, liability, *interest))
    terms = added([liability, *interest])
    relation = Relation("identity", or_zero(payments), "=", terms, decimals, slack=2)
    # The payments may include those for leases that have not begun, or leave them out.
    if relation.computed != payments.value and not _is_2023(env):
        future = env.aligned(payments, _OBLIGATION, ((_PURCHASES, leases.not_commenced),))
        relation = relation._replace(terms=terms + added(future[:1]))
    message = partial(_message, env, relation, payments, bool(interest))
    return judged(leases.assertion, relation, message, subject=payments)


def _excuse(env: Environment, leases: _Leases) -> str | None:
    own = {name for name, concept in env.filing.dts.concepts.items() if not concept.standard}
    flag = f"{leases.stem}UndiscountedExcessAmountNotDisclosed"
    if any(local_name(name) == flag and env.facts_of(name) for name in own):
        return "the filing says that it does not disclose the interest"
    lines = env.graph.descendants(CALCULATION, gaap(f"{leases.stem}PaymentsDue"))
    strict = _is_2023(env) and leases is _KINDS[0] and leases.liability not in lines
    if own.intersection(lines) and not strict:
        return "the calculation of the payments has lines of the filer's own"
    return None


def _is_2023(env: Environment) -> bool:
    """The DQC's rules for the 2023 taxonomy have fewer exceptions."""
    return (env.taxonomy.year or 2024) <= 2023


def _message(env: Environment, relation: Relation, payments: Fact, has_interest: bool) -> str:
    remedy = (
        "Check the three values, and that the interest is tagged as a positive amount."
        if has_interest
        else "Tag the imputed interest, as the undiscounted excess amount."
    )
    return (
        f"{reported(env, relation.total)}, which is {gap(relation)} than the lease liability plus "
        f"imputed interest, {grouped(relation.computed)}. {remedy}{nil_note(payments)}"
    )


RULE = Rule(
    number="0090",
    title="Lease payments reconcile to the liability",
    description=(
        "In a 10-K, 10-KT or 20-F, the undiscounted payments due under operating leases (9374) and "
        "finance leases (9375) must equal the liability plus imputed interest, with or without "
        "leases not yet commenced, to within two units of precision. A calculation with lines of "
        "the filer's own excuses a difference."
    ),
    sweep=sweep,
    idle="no annual report's lease payments are given beside their liability",
)
