"""DQC 0004: the accounting identities, such as assets = liabilities and equity."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.arithmetic.identities import Identity, equal
from auditflow.rules.arithmetic.queries import added, coarsest, excused, gaap
from auditflow.rules.model import Check, Relation, Rule, Term, dqc
from auditflow.xbrl.values import CALCULATION, Fact

_EQUITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
_TEMPORARY = "TemporaryEquityCarryingAmountIncludingPortionAttributableToNoncontrollingInterests"
_TO_PARENT = "ComprehensiveIncomeNetOfTax"
_TO_MINORITY = f"{_TO_PARENT}AttributableToNoncontrollingInterest"
_COMPREHENSIVE = f"{_TO_PARENT}IncludingPortionAttributableToNoncontrollingInterest"
_CHANGE = "PeriodIncreaseDecreaseExcludingExchangeRateEffect"
_ACTIVITIES = ("Operating", "Investing", "Financing")
_FLOWS = tuple(f"NetCashProvidedByUsedIn{kind}Activities" for kind in _ACTIVITIES)
_CONTINUING = tuple(f"{flow}ContinuingOperations" for flow in _FLOWS)
_DISCONTINUED = tuple(f"{flow.removeprefix('Net')}DiscontinuedOperations" for flow in _FLOWS)


def _row(number: int, total: str, *lines: str, coarsest: bool = False) -> Identity:
    return Identity(dqc("0004", number), total, lines, coarsest)


_IDENTITIES = (
    _row(16, "Assets", "LiabilitiesAndStockholdersEquity"),
    _row(9280, "Assets", "AssetsCurrent", "AssetsNoncurrent", coarsest=True),
    _row(9281, "Liabilities", "LiabilitiesCurrent", "LiabilitiesNoncurrent", coarsest=True),
    _row(9284, _COMPREHENSIVE, "ProfitLoss", "OtherComprehensiveIncomeLossNetOfTax", coarsest=True),
    _row(
        9286,
        f"CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents{_CHANGE}",
        *_FLOWS,
        coarsest=True,
    ),
    _row(9287, _FLOWS[2], _CONTINUING[2], _DISCONTINUED[2]),
    _row(9288, _FLOWS[1], _CONTINUING[1], _DISCONTINUED[1]),
    _row(9289, _FLOWS[0], _CONTINUING[0], _DISCONTINUED[0]),
    _row(9290, "NetCashProvidedByUsedInDiscontinuedOperations", *_DISCONTINUED),
    _row(9291, "NetCashProvidedByUsedInContinuingOperations", *_CONTINUING),
)
_CASH_UNTIL_2024 = _row(9286, f"CashAndCashEquivalents{_CHANGE}", *_FLOWS, coarsest=True)
_TOTAL_EQUITY = _row(9282, _EQUITY, "StockholdersEquity", "MinorityInterest", coarsest=True)
_ATTRIBUTION = _row(9285, _COMPREHENSIVE, _TO_PARENT, _TO_MINORITY, coarsest=True)


def sweep(env: Environment) -> Iterator[Check]:
    for identity in _IDENTITIES:
        yield from identity.checks(env)
    if (env.taxonomy.year or 0) <= 2024:
        current = gaap(f"CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents{_CHANGE}")
        checks = _CASH_UNTIL_2024.checks(env)
        yield from (c for c in checks if c.fact and not env.aligned(c.fact, current))
    for check in _TOTAL_EQUITY.checks(env):
        consolidating = "srt:ConsolidationItemsAxis" in dict(check.case.dimensions)
        yield excused(check, "a consolidating column need not add up") if consolidating else check
    for total in env.numbers_of(gaap("LiabilitiesAndStockholdersEquity")):
        yield from _with_temporary_equity(env, total)
    yield from _comprehensive_income(env)


def _with_temporary_equity(env: Environment, total: Fact) -> Iterator[Check]:
    """Without temporary equity tagged as one total, the filing may have lines that we miss."""

    def lines(*names: str) -> list[Fact]:
        return [fact for name in names for fact in env.aligned(total, gaap(name))[:1]]

    temporary, parent, minority = map(lines, (_TEMPORARY, "StockholdersEquity", "MinorityInterest"))
    equity = lines(_EQUITY) or (parent and parent + minority)
    by_term = lines("LiabilitiesCurrent", "LiabilitiesNoncurrent")
    liabilities = lines("Liabilities") or (by_term if len(by_term) == 2 else [])
    if temporary and equity and liabilities:
        decimals = min(5, coarsest(total, *equity, *parent, *minority, *liabilities, *by_term))
        terms = added(liabilities + temporary + equity)
        yield equal(env, dqc("0004", 9283), Relation("identity", total, "=", terms, decimals, 2))


def _comprehensive_income(env: Environment) -> Iterator[Check]:
    """The filer's own calculation stands in for the identity when it has further lines."""
    arcs = env.graph.children(CALCULATION, gaap(_TO_PARENT))
    for role in dict.fromkeys(arc.role for arc in arcs):
        weights = {arc.target: arc.weight for arc in arcs if arc.role == role}
        if not weights.keys() > {gaap(_COMPREHENSIVE), gaap(_TO_MINORITY)}:
            yield from _ATTRIBUTION.checks(env)
            continue
        for total in env.numbers_of(gaap(_TO_PARENT)):
            terms = tuple(Term(w, f) for c, w in weights.items() for f in env.aligned(total, c)[:1])
            if terms:
                decimals = min(5, coarsest(total, *(term.fact for term in terms)))
                relation = Relation("identity", total, "=", terms, decimals, slack=2)
                # The DQC reports it on the calculation's first line.
                yield equal(env, _ATTRIBUTION.assertion, relation, terms[0].fact)


RULE = Rule(
    number="0004",
    title="Accounting identities",
    description=(
        "Wherever all sides are reported, these must agree to within two units of precision: "
        "assets with liabilities and equity (16); assets (9280) and liabilities (9281) with their "
        "current and noncurrent parts; equity with the parent's and the noncontrolling interest's "
        "(9282); liabilities and equity with its parts, where there is temporary equity (9283); "
        "comprehensive income with its sources (9284) and its attribution (9285); the change in "
        "cash with the three activities (9286); and each cash flow with its continuing and "
        "discontinued parts (9287 to 9291)."
    ),
    sweep=sweep,
    idle="no identity has all its lines reported",
)
