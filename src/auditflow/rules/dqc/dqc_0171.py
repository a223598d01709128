from datetime import date
from functools import partial

from auditflow.environment import Environment
from auditflow.environment.lists import Under, standard_paths
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.suggestions import what_to_use
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0171",
    "Credit loss concepts from before ASU 2016-13",
    kind="structure",
    idle="no US-GAAP fact is for a period after September 2023, or the taxonomy is older than 2023",
)

_DATA = data("0171")
_KEPT = frozenset(concepts(_DATA["kept"]))
_LAST_DAY = date(2023, 9, 30)


@RULE.assertion(10104, since=2023)
def no_incurred_loss_concepts(env: Environment) -> Conditions:
    """The concepts that FASB keeps for periods before ASU 2016-13, such as those for impaired loans
    and other-than-temporary impairment, must not tag a period that ends after 30 September 2023.
    Unrealized losses on held-to-maturity securities, unamortized loan fees and the allowances that
    are evaluated individually and collectively are excused. Applies from the 2023 taxonomy."""
    if not any(fact.concept.startswith("us-gaap:") and _is_late(fact) for fact in env.facts):
        return
    yield require(True, None)
    for concept, path in standard_paths(env, Under("Asu201613TransitionAbstract")).items():
        for fact in filter(_is_late, env.facts_of(concept)) if concept not in _KEPT else ():
            yield fail(
                fact,
                "{reported}, but {concept} is only for periods before ASU 2016-13 on credit losses "
                "took effect. {advice}",
                concept=concept,
                advice=partial(what_to_use, env, concept, _DATA),
            ).citing(path)


def _is_late(fact: Fact) -> bool:
    return fact.period.end is not None and fact.period.end > _LAST_DAY
