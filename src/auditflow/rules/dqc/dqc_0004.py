from auditflow.environment import Environment
from auditflow.environment.relation import Relation, Term, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import TOTAL_EQUITY
from auditflow.rules.kit import Conditions
from auditflow.rules.kit.shapes import Identity, equal
from auditflow.xbrl.values import CALCULATION, Fact, concepts, gaap

RULE = dqc_rule(
    "0004", "Accounting identities", kind="sum", idle="no identity has all its lines reported"
)

_TEMPORARY = gaap(
    "TemporaryEquityCarryingAmountIncludingPortionAttributableToNoncontrollingInterests"
)
_TO_PARENT = "us-gaap:ComprehensiveIncomeNetOfTax"
_TO_MINORITY = f"{_TO_PARENT}AttributableToNoncontrollingInterest"
_COMPREHENSIVE = f"{_TO_PARENT}IncludingPortionAttributableToNoncontrollingInterest"
_CHANGE = "PeriodIncreaseDecreaseExcludingExchangeRateEffect"
_CHANGE_IN_CASH = gaap(f"CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents{_CHANGE}")
_FLOW = "NetCashProvidedByUsedIn{}Activities"
_CONTINUING = "NetCashProvidedByUsedIn{}ActivitiesContinuingOperations"
_DISCONTINUED = "CashProvidedByUsedIn{}ActivitiesDiscontinuedOperations"


def _activities(pattern: str) -> str:
    return " ".join(map(pattern.format, ("Operating", "Investing", "Financing")))


RULE.table(
    """Wherever all sides are reported, these must agree to within two units of precision: assets
    with liabilities and equity (16); assets (9280) and liabilities (9281) with their current and
    noncurrent parts; comprehensive income with its sources (9284); the change in cash with the
    three activities (9286); and each cash flow with its continuing and discontinued parts (9287 to
    9291).""",
    Identity(16, "Assets", "LiabilitiesAndStockholdersEquity"),
    Identity(9280, "Assets", "AssetsCurrent AssetsNoncurrent", at_coarsest=True),
    Identity(9281, "Liabilities", "LiabilitiesCurrent LiabilitiesNoncurrent", at_coarsest=True),
    Identity(
        9284, _COMPREHENSIVE, "ProfitLoss OtherComprehensiveIncomeLossNetOfTax", at_coarsest=True
    ),
    Identity(9286, _CHANGE_IN_CASH, _activities(_FLOW), at_coarsest=True),
    *(
        Identity(number, _FLOW.format(kind), f"{_CONTINUING} {_DISCONTINUED}".format(kind, kind))
        for number, kind in ((9287, "Financing"), (9288, "Investing"), (9289, "Operating"))
    ),
    Identity(9290, "NetCashProvidedByUsedInDiscontinuedOperations", _activities(_DISCONTINUED)),
    Identity(9291, "NetCashProvidedByUsedInContinuingOperations", _activities(_CONTINUING)),
)
_OLDER_CASH = Identity(
    9286, f"CashAndCashEquivalents{_CHANGE}", _activities(_FLOW), at_coarsest=True
)
_EQUITY = Identity(9282, TOTAL_EQUITY, "StockholdersEquity MinorityInterest", at_coarsest=True)
_ATTRIBUTION = Identity(9285, _COMPREHENSIVE, f"{_TO_PARENT} {_TO_MINORITY}", at_coarsest=True)


@RULE.assertion(9286, each=_OLDER_CASH.subjects, until=2024)
def change_in_unrestricted_cash(env: Environment, total: Fact) -> Conditions:
    """Up to the 2024 taxonomy, the change in cash may leave out restricted cash."""
    if not env.aligned(total, _CHANGE_IN_CASH):
        yield from _OLDER_CASH.test(env, total)


@RULE.assertion(9282, each=_EQUITY.subjects)
def equity_is_its_parts(env: Environment, total: Fact) -> Conditions:
    """Equity must be the parent's plus the noncontrolling interest's (9282)."""
    is_consolidating = "srt:ConsolidationItemsAxis" in total.axes
    for condition in _EQUITY.test(env, total):
        yield condition.unless(is_consolidating, "a consolidating column need not add up")


@RULE.assertion(9283)
def liabilities_and_equity_is_its_parts(env: Environment) -> Conditions:
    """Where temporary equity has a total, liabilities and equity must equal its parts (9283)."""
    for total in env.numbers_of("us-gaap:LiabilitiesAndStockholdersEquity"):
        temporary = env.lines_beside(total, _TEMPORARY)
        parent = env.lines_beside(total, "us-gaap:StockholdersEquity")
        minority = env.lines_beside(total, "us-gaap:MinorityInterest")
        equity = env.lines_beside(total, TOTAL_EQUITY) or (parent and parent + minority)
        by_term = env.lines_beside(total, *concepts("LiabilitiesCurrent LiabilitiesNoncurrent"))
        debts = env.lines_beside(total, "us-gaap:Liabilities") or (by_term if by_term[1:] else [])
        if temporary and equity and debts:
            decimals = min(5, coarsest(total, *equity, *parent, *minority, *debts, *by_term))
            terms = added(debts + temporary + equity)
            yield equal(env, Relation("identity", total, "=", terms, decimals, slack=2))


@RULE.assertion(9285)
def comprehensive_income_is_attributed(env: Environment) -> Conditions:
    """Comprehensive income must equal its attribution, or the filer's own calculation where that
    has further lines (9285)."""
    arcs = env.graph.children(CALCULATION, _TO_PARENT)
    for role in dict.fromkeys(arc.role for arc in arcs):
        weights = {arc.target: arc.weight for arc in arcs if arc.role == role}
        if not weights.keys() > {_COMPREHENSIVE, _TO_MINORITY}:
            for total in _ATTRIBUTION.subjects(env):
                yield from _ATTRIBUTION.test(env, total)
            continue
        for total in env.numbers_of(_TO_PARENT):
            if lines := env.lines_beside(total, *weights):
                terms = tuple(Term(weights[line.concept], line) for line in lines)
                decimals = min(5, coarsest(total, *lines))
                relation = Relation("identity", total, "=", terms, decimals, slack=2)
                yield equal(env, relation).reported_on(lines[0])
