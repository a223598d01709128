from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, added, coarsest, sum_of
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Condition, Conditions, compare, only
from auditflow.rules.kit.shapes import NIL_NOTE, or_zero
from auditflow.xbrl.values import CALCULATION, Fact, concepts, local_name

RULE = dqc_rule(
    "0090",
    "Lease payments reconcile to the liability",
    kind="sum",
    idle="no annual report's lease payments are given beside their liability",
)


class _Leases(NamedTuple):
    number: int
    liability: str
    stem: str  # of the concepts for the payments and for the interest in them
    not_commenced: str


_OPERATING = _Leases(
    9374,
    *concepts(
        """OperatingLeaseLiability LesseeOperatingLeaseLiability
        OperatingLeaseLeaseNotYetCommencedMember"""
    ),
)
_FINANCE = _Leases(
    9375,
    *concepts(
        "FinanceLeaseLiability FinanceLeaseLiability FinancingLeaseLeaseNotYetCommencedMember"
    ),
)
_ANNUAL = "(10-K|20-F|40-F)(/A)?|10-KT"
_OBLIGATION = "us-gaap:UnrecordedUnconditionalPurchaseObligationBalanceSheetAmount"
_PURCHASES = "us-gaap:UnrecordedUnconditionalPurchaseObligationByCategoryOfItemPurchasedAxis"


@RULE.assertion(forms=only(_ANNUAL, "only an annual report must give the reconciliation"))
def payments_reconcile(env: Environment) -> Conditions:
    """In a 10-K, 20-F or 40-F, an amendment of one, or a 10-KT, the undiscounted payments due under
    operating leases (9374) and finance leases (9375) must equal the liability plus imputed
    interest, with or without leases not yet commenced, to within two units of precision. A
    calculation with lines of the filer's own excuses a difference."""
    for leases in (_OPERATING, _FINANCE):
        for payments in env.facts_of(f"{leases.stem}PaymentsDue", dimensions=()):
            for liability in env.aligned(payments, leases.liability):
                yield _reconciliation(env, leases, payments, liability).numbered(leases.number)


def _reconciliation(
    env: Environment, leases: _Leases, payments: Fact, liability: Fact
) -> Condition:
    is_2023 = (env.taxonomy.year or 2024) <= 2023  # whose rules have fewer exceptions
    interest = env.lines_beside(payments, f"{leases.stem}UndiscountedExcessAmount")
    terms, decimals = (
        added([liability, *interest]),
        min(5, coarsest(payments, liability, *interest)),
    )
    if sum_of(terms) != payments.value and not is_2023:
        terms += added(
            env.aligned(payments, _OBLIGATION, ((_PURCHASES, leases.not_commenced),))[:1]
        )
    remedy = (
        "Check the three values, and that the interest is tagged as a positive amount."
        if interest
        else f"Tag the imputed interest as {leases.stem}UndiscountedExcessAmount."
    )
    condition = compare(
        Relation("identity", or_zero(payments), "=", terms, decimals, slack=2),
        "{reported}, which is {gap} than the lease liability plus imputed interest, {computed}. "
        + remedy
        + NIL_NOTE * payments.is_nil,
    ).reported_on(payments)
    lines = env.graph.descendants(CALCULATION, payments.concept)
    is_strict = is_2023 and leases is _OPERATING and leases.liability not in lines
    return condition.excused_if(
        env.has_flag(f"{local_name(leases.stem)}UndiscountedExcessAmountNotDisclosed"),
        "the filing says that it does not disclose the interest",
    ).excused_if(
        not is_strict and not all(map(env.is_standard, lines)),
        "the calculation of the payments has lines of the filer's own",
    )
