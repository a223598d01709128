import re
from itertools import permutations

from auditflow.environment import Environment
from auditflow.environment.periods import lines_over_time
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.kit import Condition, Conditions, all_but, compare
from auditflow.rules.kit.forms import REGISTRATION
from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.values import Fact, concepts, gaap, local_name

RULE = dqc_rule(
    "0108",
    "A period's amount exceeds a longer period's",
    kind="bound",
    idle="no amount that cannot be negative is given for one period inside another",
)

_OF_RULE_0014 = frozenset(map(gaap, data("0014").values()))
_REVERSIBLE = concepts(
    """CapitalExpendituresIncurredButNotYetPaid EquitySecuritiesFvNiUnrealizedGain LeaseCost
    ConstructionInProgressExpendituresIncurredButNotYetPaid EquitySecuritiesFvNiUnrealizedLoss"""
)


@RULE.assertion(forms=all_but(REGISTRATION, "the rule leaves out registration statements"))
def part_within_whole(env: Environment) -> Conditions:
    """A monetary amount that cannot be negative must not be larger for a period than for a longer
    one that includes it, by more than two units of precision. This covers the concepts of rule
    0015, with its exceptions (9564), and those of rule 0014 (10095). Averages, extremes and
    registration statements are left out."""
    for facts in lines_over_time(env):
        for part, whole in permutations(facts, 2):
            if whole.period.includes(part.period) and part.amount > 0:
                if part.concept in _OF_RULE_0014 and not part.dimensions:
                    yield _bound(part, whole).numbered(10095)
                if _only_grows(env, part):
                    yield _bound(part, whole).numbered(9564)


def _only_grows(env: Environment, fact: Fact) -> bool:
    return (
        fact.concept in env.taxonomy.non_negative
        and fact.concept not in _REVERSIBLE
        and not re.search("average|maximum|minimum", local_name(fact.concept).lower())
        and not allows_negatives(env, fact)
    )


def _bound(part: Fact, whole: Fact) -> Condition:
    if whole.amount < 0:  # its sign is rule 0015's finding: only its size counts here
        relation = Relation("identity", part, "<=", added([whole], -ONE))
    else:
        relation = Relation("identity", part, "<=", added([whole]), coarsest(part, whole), slack=2)
    return compare(
        relation,
        "{reported} for {subject.period.start} to {subject.period.end}, but as only {whole} for "
        "{whole.period.start} to {whole.period.end}, which includes that period. This amount "
        "cannot shrink as the period grows: check both values and their dates, and whether one "
        "needs a dimension.",
        whole=whole,
    ).at(detail=str(whole.period))
