"""What a line's label and concept say of its sign, and of each other."""

import re

from auditflow.environment import Environment
from auditflow.environment.presentation import is_negated
from auditflow.errors import TaxonomyError
from auditflow.rules.tieout.ties.magnitudes import is_adjustment, may_be_negative
from auditflow.xbrl.values import PRESENTATION, Fact, gaap, local_name

_BALANCES = {"debit": 1, "credit": -1}
# Concepts whose positive value is a profit or an inflow, and the words for either side.
_RESULT = re.compile(
    "^(Net|Operating)?IncomeLoss(?!.*(Noncontrolling|EquityMethodInvestments$))|^ProfitLoss"
    "|^IncomeLossFromContinuingOperations|^ComprehensiveIncomeNet|^(Net)?CashProvidedByUsedIn"
    "|^GrossProfit|AccumulatedDeficit$|^EarningsPerShare|PeriodIncreaseDecrease"
)
_TAX = re.compile(r"income[ -]tax")
_DOWN = re.compile(r"\b(loss(es)?|used|deficit|decrease)\b")
_UP = re.compile(r"\b(income|profit|gain|earnings|provided|margin|increase|change)\b")
_EITHER_WAY = re.compile(r"\bchanges? in\b|\((liabilit|asset|decrease|increase|benefit|expense)")
_ADDS = re.compile(":StockIssuedDuringPeriod|Grants?InPeriod")
_NEVER_NEGATIVE = re.compile(
    "^(Revenues|RevenueFromContractWithCustomer.*Tax|Assets|Liabilities|InventoryNet"
    "|ShareBasedCompensation|DefinedBenefitPlanFairValueOfPlanAssets)$"
)

_PROFIT = r"\(?(income|loss|earnings)\)?( ?/? ?\(?(income|loss)\)?)?"
_MINORITY = "attributable to (the )?non-?controlling"
# The concept for a line that nearly every statement has, by its label. The first match counts.
_BY_LABEL = {
    f"comprehensive {_PROFIT} {_MINORITY}": (
        "ComprehensiveIncomeNetOfTaxAttributableToNoncontrollingInterest"
    ),
    f"^(total )?comprehensive {_PROFIT}( attributable to .*)?$": "ComprehensiveIncomeNetOfTax",
    f"{_PROFIT} {_MINORITY}": "NetIncomeLossAttributableToNoncontrollingInterest",
    f"^net {_PROFIT}( attributable to (?!.*(common|preferred)).*)?$": "NetIncomeLoss",
    f"^(net )?{_PROFIT} from discontinued operations": (
        "IncomeLossFromDiscontinuedOperationsNetOfTax"
    ),
    f"^(net )?{_PROFIT} before (provision for )?income tax": (
        "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"
    ),
    f"^(total )?(operating {_PROFIT}|{_PROFIT} from operations)$": "OperatingIncomeLoss",
    "^gross (profit|margin)": "GrossProfit",
    r"^total other \(?(income|expenses?)\)? ?/? ?\(?(income|expense)": "NonoperatingIncomeExpense",
    "^total operating expenses$": "OperatingExpenses",
    "^net cash .*investing activities$": "NetCashProvidedByUsedInInvestingActivities",
    "^net cash .*financing activities$": "NetCashProvidedByUsedInFinancingActivities",
    r"^net deferred (income )?tax (assets? )?\(?liabilit": "DeferredTaxAssetsLiabilitiesNet",
}


def is_absurd_sign(env: Environment, fact: Fact, changed: set[int]) -> bool:
    """Negative inventory, a profit on a line that is called a loss, or a whole line that is
    turned round to make up for its concept."""
    line = env.numbers_of(fact.concept, fact.dimensions)
    has_precedent = any(f.id not in changed and f.amount * fact.amount > 0 for f in line)
    is_alone = changed <= {tag.id for tag in env.duplicates(fact)}
    if fact.amount > 0:
        return not has_precedent and is_called_a_loss(env, fact.concept)
    if not (has_precedent or is_alone or may_be_negative(fact)):
        return True
    is_usual = is_adjustment(fact) or bool(fact.dimensions and has_precedent and is_alone)
    return not is_usual and _is_never_negative(env, fact.concept)


def is_called_a_loss(env: Environment, concept: str) -> bool:
    """By a label such as `Net loss`, which allows for no profit."""
    label = _TAX.sub("", shown_label(env, concept))
    is_result = _RESULT.search(local_name(concept)) or label.startswith(("net loss", "total loss"))
    is_minority = "attributable to non" in label  # statements print its share with either sign
    return bool(is_result and not is_minority and _DOWN.search(label) and not _UP.search(label))


def shown_label(env: Environment, concept: str) -> str:
    """In lower case, where a reader first meets the line."""
    statement = next(iter(env.statements_showing(concept)), None)
    return env.label(concept, statement and statement.role).lower().strip()


def may_go_either_way(env: Environment, concept: str) -> bool:
    """By a label such as `Net deferred tax assets (liabilities)`."""
    return bool(_EITHER_WAY.search(shown_label(env, concept)))


def adds_to_balance(env: Environment, concept: str) -> bool:
    """Whether it is a line of a roll-forward, and its concept one that raises the balance."""
    own = balance_of(env, concept)
    for line in env.graph.parents(PRESENTATION, concept):
        arcs = () if is_negated(line) else env.graph.children(PRESENTATION, line.source, line.role)
        for opening in (arc.target for arc in arcs if arc.preferred_label == "periodStartLabel"):
            if balance_of(env, opening) == own if own else _ADDS.search(concept):
                return True
    return False


def _is_never_negative(env: Environment, concept: str) -> bool:
    try:
        is_listed = concept in env.taxonomy.non_negative
    except TaxonomyError:
        is_listed = False
    return is_listed or bool(_NEVER_NEGATIVE.match(local_name(concept)))


def balance_of(env: Environment, name: str) -> int:
    concept = env.concept(name)
    return _BALANCES.get(concept.balance or "", 0) if concept else 0


def concept_by_label(env: Environment, concept: str) -> str:
    """The standard concept that the line's label names, or else its own."""
    label = shown_label(env, concept)
    names = (gaap(name) for words, name in _BY_LABEL.items() if re.search(words, label))
    return next(names, concept)


def has_wrong_balance(env: Environment, concept: str) -> bool:
    return balance_of(env, concept) * balance_of(env, concept_by_label(env, concept)) < 0
