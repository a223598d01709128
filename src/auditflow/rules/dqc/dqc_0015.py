from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.dqc.years import is_since
from auditflow.rules.kit import Condition, Conditions, not_negative
from auditflow.rules.model import Assertion, Check
from auditflow.rules.wording import quoted, reported
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0015", "Negative values", kind="sign", idle="no fact has a concept on the DQC's list"
)


@RULE.assertion()
def listed_not_negative(env: Environment) -> Conditions:
    """A fact must not be below zero when its concept is on the DQC's list of concepts that cannot
    be negative. Facts on adjustment, elimination, segment and equity-component dimensions are
    excused."""
    numbers = [fact for fact in env.facts if fact.value is not None]
    listed = env.taxonomy.non_negative if numbers else {}
    return (
        _sign(env, fact).numbered(listed[fact.concept])
        for fact in numbers
        if fact.concept in listed
    )


@RULE.on_request()
def any_fact(env: Environment, fact: Fact) -> Iterator[Check | Condition]:
    number, condition = env.taxonomy.non_negative.get(fact.concept), _sign(env, fact)
    if number and condition.outcome != "skipped":
        yield condition.numbered(number)
        return
    if number:
        message = f"{reported(env, fact)}, and a dimension allows a negative value."
    else:
        message = f"{quoted(env, fact.concept)} may have either sign: it is not on the DQC's list."
    assertion = Assertion(RULE.number, RULE.code(number or 0))
    yield assertion.check("consistent", fact, message, expected=fact.amount)


def _sign(env: Environment, fact: Fact) -> Condition:
    # Up to the 2025 taxonomy, this rule keeps to the exceptions of v27.
    allowed = allows_negatives(env, fact, law_changes=is_since(env, 2026))
    return not_negative(fact, "this concept cannot be negative", allowed)
