from collections.abc import Iterable

from auditflow.environment import Environment
from auditflow.environment.lists import standard_calculations
from auditflow.environment.relation import Relation, Term
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, compare
from auditflow.xbrl.values import CALCULATION, concepts

RULE = dqc_rule(
    "0184",
    "Signs of other comprehensive income and its tax",
    kind="sum",
    idle="no item of other comprehensive income is given before tax, as tax and after tax",
)

_STATEMENT = "http://fasb.org/us-gaap/role/statement/StatementOfOtherComprehensiveIncome"
_BY_COMPONENT = f"{_STATEMENT}Alternative"
_BY_MOVEMENT = f"{_STATEMENT}FouthAlternative"  # as FASB spells it
_LISTS = {name: concepts(names) for name, names in data("0184").items()}


@RULE.assertion(10163)
def components_net_their_tax(env: Environment) -> Conditions:
    """Where a component of other comprehensive income, its tax and the amount after tax differ in
    sign, the amount after tax must be exactly the first less the second. Zeros are exempt."""
    if _reports_tax(env):
        total = "us-gaap:OtherComprehensiveIncomeLossNetOfTax"
        arcs = standard_calculations(env).children(CALCULATION, total, _BY_COMPONENT)
        parts = (arc.target for arc in arcs if arc.target not in _LISTS["not_split_by_tax"])
        yield from _net_of_tax(env, parts, _BY_COMPONENT)


@RULE.assertion(10164)
def movements_net_their_tax(env: Environment) -> Conditions:
    """The same holds for what arises in the period, and for what is reclassified."""
    if _reports_tax(env):
        yield from _net_of_tax(env, _LISTS["movements"], _BY_MOVEMENT)


def _reports_tax(env: Environment) -> bool:
    """Whether FASB's calculations are worth reading: every amount before tax has such a name."""
    starts = ("us-gaap:OtherComprehensiveIncome", "us-gaap:Oci")
    return env.remember_structure(
        "reports other comprehensive income before tax",
        lambda: any(
            name.startswith(starts)
            and ("BeforeTax" in name or name.endswith("AndTax"))
            and env.numbers_of(name)
            for name in env.filing.dts.concepts
        ),
    )


def _net_of_tax(env: Environment, names: Iterable[str], role: str) -> Conditions:
    for net in (fact for name in names for fact in env.numbers_of(name)):
        arcs = standard_calculations(env).children(CALCULATION, net.concept, role)
        arcs.sort(key=lambda arc: -arc.weight)
        parts = env.lines_beside(net, *(arc.target for arc in arcs))
        if len(arcs) == len(parts) == 2 and all(fact.value for fact in (net, *parts)):
            terms = tuple(Term(arc.weight, fact) for arc, fact in zip(arcs, parts, strict=True))
            condition = compare(
                Relation("identity", net, "=", terms),
                "{reported}, but {gross:label}, {gross}, less {tax:label}, {tax}, is {computed}. "
                "The three do not all have the same sign, so one is probably reversed: tag the tax "
                "on a gain as positive, and the tax on a loss as negative.",
                gross=parts[0],
                tax=parts[1],
            )
            signs = {fact.amount > 0 for fact in (net, *parts)}
            yield condition.citing(arcs).excused_if(len(signs) == 1, "the three agree in sign")
