from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.names import CLASS_OF_STOCK, EQUITY_COMPONENTS, NONCONTROLLING_MEMBERS
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.kit import Condition, Conditions, not_negative
from auditflow.xbrl.values import Fact, concepts, without_axes

RULE = dqc_rule(
    "0194",
    "Negative values on equity components",
    kind="sign",
    idle="none of the rule's concepts is reported on a component of equity that it covers",
)

_LISTS = {name: concepts(names) for name, names in data("0194").items()}


@RULE.assertion()
def stock_not_negative(env: Environment) -> Conditions:
    """Balances, issues, forfeitures and repurchases must not be below zero on the common stock
    member (10621) or the preferred stock member (10636)."""
    for number, stock in ((10621, "us-gaap:CommonStock"), (10636, "us-gaap:PreferredStock")):
        for name in (
            *_LISTS["on_any_stock"],
            f"{stock}SharesOutstanding",
            f"{stock}DividendsShares",
        ):
            for fact in env.numbers_of(name):
                if fact.member(EQUITY_COMPONENTS) == f"{stock}Member":
                    yield _sign(env, fact).numbered(number)


@RULE.assertion(10637)
def noncontrolling_interest_not_negative(env: Environment) -> Conditions:
    """Nor must increases and decreases on a member for noncontrolling interests (10637). A class of
    stock excuses a fact, and so do the other dimensions that excuse rule 0015."""
    named, further = concepts(NONCONTROLLING_MEMBERS), ConceptList(Under(NONCONTROLLING_MEMBERS))
    facts = [fact for name in _LISTS["on_noncontrolling_interest"] for fact in env.numbers_of(name)]
    yield from (_sign(env, fact) for fact in facts if fact.member(EQUITY_COMPONENTS) in named)
    # Last, and only where they could make a finding: FASB's relationships may be missing.
    for fact in facts:
        member = fact.member(EQUITY_COMPONENTS) or ""
        is_doubtful = fact.amount < 0 and member.startswith("us-gaap:") and member not in named
        if is_doubtful and further.has(env, member):
            yield _sign(env, fact)


def _sign(env: Environment, fact: Fact) -> Condition:
    others = fact._replace(dimensions=without_axes(fact.dimensions, EQUITY_COMPONENTS))
    allowed = allows_negatives(env, others) or CLASS_OF_STOCK in fact.axes
    member = fact.member(EQUITY_COMPONENTS)
    return not_negative(fact, "it cannot be negative on {member:label}", allowed, member=member)
