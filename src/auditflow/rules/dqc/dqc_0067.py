from functools import partial

from auditflow.environment import Environment
from auditflow.environment.lists import InRole, standard_paths
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.suggestions import what_to_use
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0067",
    "Old revenue concepts beside those of Topic 606",
    kind="structure",
    idle="the filing has no revenue concept of Topic 606 or from before it",
)

_DATA = data("0067")
_OLD = InRole("http://fasb.org/us-gaap/role/disclosure/DeferredRevenue", "lines")
_NEW = InRole("http://fasb.org/us-gaap/role/disclosure/RevenuefromContractswithCustomers", "lines")
_NEUTRAL = {_OLD: concepts(_DATA["kept"]), _NEW: concepts("ExciseAndSalesTaxes")}


@RULE.assertion(7644)
def one_revenue_standard(env: Environment) -> Conditions:
    """A filing that uses the concepts of Topic 606 must not also use, in the same unit, those that
    FASB keeps for the earlier revenue standard, such as customer advances or the old revenue
    policies. The general concepts of deferred revenue, and facts on a scenario, are excused."""
    if not any(fact.concept.startswith("us-gaap:") for fact in env.facts):
        return
    adopted = {(fact.unit, fact.entity): fact for fact in reversed(_facts(env, _NEW))}
    if adopted:
        yield require(True, None)
    for fact in (fact for fact in _facts(env, _OLD) if not fact.is_nil):
        new = adopted.get((fact.unit, fact.entity))
        yield require(
            new is None,
            fact,
            "{reported}, but {concept} is for the revenue standard before Topic 606, which the "
            "filing has adopted: it also tags {new:concept}. {advice}",
            concept=fact.concept,
            new=new,
            advice=partial(what_to_use, env, fact.concept, _DATA),
        ).citing(standard_paths(env, _OLD)[fact.concept], [new] if new else [])


def _facts(env: Environment, disclosure: InRole) -> list[Fact]:
    names = (name for name in standard_paths(env, disclosure) if name not in _NEUTRAL[disclosure])
    facts = (fact for name in names for fact in env.facts_of(name))
    return [fact for fact in facts if not fact.member("srt:StatementScenarioAxis")]
