"""DQC 0108: an amount that cannot be negative is no larger for a period than for a longer one."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import permutations

from auditflow.environment import Environment
from auditflow.rules.arithmetic import dqc_0014
from auditflow.rules.arithmetic.periods import lines_over_time
from auditflow.rules.arithmetic.queries import ONE, added, coarsest, excused, form, gaap, judged
from auditflow.rules.dqc_0015 import allows_negatives
from auditflow.rules.model import Assertion, Check, Relation, Rule, dqc
from auditflow.rules.wording import reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import Fact, Period, local_name

_LISTED, _UNDIMENSIONED = dqc("0108", 9564), dqc("0108", 10095)
_NOT_IN_TOTAL = frozenset(map(gaap, dqc_0014.CONCEPTS.values()))
_STATISTIC = re.compile("average|maximum|minimum", re.IGNORECASE)
_REVERSIBLE = frozenset(
    {
        "us-gaap:CapitalExpendituresIncurredButNotYetPaid",
        "us-gaap:ConstructionInProgressExpendituresIncurredButNotYetPaid",
        "us-gaap:EquitySecuritiesFvNiUnrealizedGain",
        "us-gaap:EquitySecuritiesFvNiUnrealizedLoss",
        "us-gaap:LeaseCost",
    }
)
_REGISTRATION = re.compile(r"(S-(1|3|4|6|8|11|20)|10-12G)(/A)?|F-1|F-3")


def sweep(env: Environment) -> Iterator[Check]:
    for facts in lines_over_time(env):
        for part, whole in permutations(facts, 2):
            if _is_within(part.period, whole.period) and part.amount > 0:
                if part.concept in _NOT_IN_TOTAL and not part.dimensions:
                    yield _check(env, _UNDIMENSIONED, part, whole)
                if _only_grows(env, part):
                    yield _check(env, _LISTED, part, whole)


def _is_within(inner: Period, outer: Period) -> bool:
    assert inner.start and inner.end and outer.start and outer.end
    return outer.start <= inner.start and inner.end <= outer.end


def _only_grows(env: Environment, fact: Fact) -> bool:
    return (
        fact.concept in env.taxonomy.non_negative
        and fact.concept not in _REVERSIBLE
        and not _STATISTIC.search(local_name(fact.concept))
        and not allows_negatives(env, fact)
    )


def _check(env: Environment, assertion: Assertion, part: Fact, whole: Fact) -> Check:
    if whole.amount < 0:  # its sign is rule 0015's finding: only its size counts here
        relation = Relation("identity", part, "<=", added([whole], -ONE))
    else:
        relation = Relation("identity", part, "<=", added([whole]), coarsest(part, whole), slack=2)
    message = partial(_message, env, part, whole)
    check = judged(assertion, relation, message, detail=str(whole.period))
    if _REGISTRATION.fullmatch(form(env)):
        return excused(check, "the rule leaves out registration statements")
    return check


def _message(env: Environment, part: Fact, whole: Fact) -> str:
    return (
        f"{reported(env, part)}, but as only {grouped(whole.amount)} for {whole.period.start} to "
        f"{whole.period.end}, which includes that period. This amount cannot shrink as the period "
        "grows: check both values and their dates, and whether one needs a dimension."
    )


RULE = Rule(
    number="0108",
    title="A period's amount exceeds a longer period's",
    description=(
        "A monetary amount that cannot be negative must not be larger for a period than for a "
        "longer one that includes it, by more than two units of precision. This covers the "
        "concepts of rule 0015, with its exceptions (9564), and those of rule 0014 (10095). "
        "Averages, extremes and registration statements are left out."
    ),
    sweep=sweep,
    idle="no amount that cannot be negative is given for one period inside another",
)
