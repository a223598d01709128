"""DQC 0123: equity by class of stock also says which component of equity it is."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import fault
from auditflow.rules.structure.lists import gaap
from auditflow.rules.structure.queries import facts_on
from auditflow.rules.wording import quoted

_COMPONENT = dqc("0123", 9583)
_CLASS = "us-gaap:StatementClassOfStockAxis"
_EQUITY = gaap(
    "StockholdersEquity StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
)


def sweep(env: Environment) -> Iterator[Check]:
    # A fund's classes are shares of its net assets, which have no components.
    funds = {(f.period, f.dimensions) for f in env.numbers_of("us-gaap:NetAssetValuePerShare")}
    for fact in facts_on(env, _CLASS):
        if fact.concept not in _EQUITY or fact.is_nil:
            continue
        if len(fact.dimensions) > 1 or (fact.period, fact.dimensions) in funds:
            yield _COMPONENT.check("consistent", fact)
            continue
        problem = (
            f"for the class {quoted(env, fact.dimensions[0][1])}, with no component of equity. "
            "Add us-gaap:StatementEquityComponentsAxis with the common, preferred or treasury "
            "stock member; or, if the amount is outside equity, use another concept."
        )
        yield fault(env, _COMPONENT, fact, problem)


RULE = Rule(
    number="0123",
    title="Class of stock without a component of equity",
    description=(
        "Total equity must not be tagged with the class of stock axis alone: it needs the equity "
        "components axis too. A class that reports a net asset value per share for the same date "
        "is excused."
    ),
    sweep=sweep,
    idle="equity is not reported by class of stock",
)
