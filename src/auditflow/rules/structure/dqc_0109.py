"""DQC 0109: a concentration percentage says of what it is a share, and what the risk is."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import as_far_as_possible, fault
from auditflow.rules.structure.lists import Listed, Under, gaap, is_standard
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import Fact

_PERCENTAGE = "us-gaap:ConcentrationRiskPercentage1"
_BENCHMARK, _RISK = gaap("ConcentrationRiskByBenchmarkAxis ConcentrationRiskByTypeAxis")
_SUITED = dqc("0109", 9570)


def _risks(names: str) -> tuple[str, ...]:
    return tuple(f"us-gaap:{name}ConcentrationRiskMember" for name in names.split())


_WORKFORCE = _risks("LaborForce UnionizedEmployees")
_RISKS_OF = {
    **dict.fromkeys(
        gaap(
            """SalesRevenueNetMember SalesRevenueProductLineMember SalesRevenueSegmentMember
            RevenueFromContractWithCustomerMember
            RevenueFromContractWithCustomerProductAndServiceBenchmarkMember
            RevenueFromContractWithCustomerSegmentBenchmarkMember"""
        ),
        _risks("Customer Geographic GovernmentContracts Product RevenueFromRights Supplier"),
    ),
    "us-gaap:AccountsReceivableMember": _risks("Credit Customer Geographic"),
    "us-gaap:CostOfGoodsTotalMember": _risks("Geographic Product Supplier") + _WORKFORCE,
    "us-gaap:ReinsuranceRecoverableMember": _risks("Reinsurer"),
}
_SWAPS = (
    (dqc("0109", 9571), _BENCHMARK, Listed(Under(_RISK)), "benchmark", "a type of risk", _RISK),
    (dqc("0109", 9572), _RISK, Listed(Under(_BENCHMARK)), "risk", "a benchmark", _BENCHMARK),
)
_ADD_BENCHMARK = f"{_BENCHMARK} to say what it is a share of, such as revenue"
_ADD_RISK = f"{_RISK} to say what is concentrated, such as customers"
_NEITHER = f"with no benchmark and no type of risk. Add {_ADD_BENCHMARK}, and {_ADD_RISK}."
_LACKS = {
    9565: _NEITHER,
    9566: _NEITHER,
    9567: f"with a type of risk but no benchmark. Add {_ADD_BENCHMARK}.",
    9568: f"with a benchmark but no type of risk. Add {_ADD_RISK}.",
    9569: "with a benchmark and a type of risk alone, which describes the whole: 100%. Add an "
    "axis that says which customer, supplier, product or region has this share.",
}


def sweep(env: Environment) -> Iterator[Check]:
    facts = env.facts_of(_PERCENTAGE)
    parts = (_has_its_axes, _risk_suits_benchmark, _members_not_swapped)
    return as_far_as_possible(part(env, fact) for part in parts for fact in facts)


def _has_its_axes(env: Environment, fact: Fact) -> Iterator[Check]:
    if fact.is_nil:
        return
    benchmark, risk = fact.member(_BENCHMARK), fact.member(_RISK)
    if benchmark and risk:
        number, enough = 9569, len(fact.dimensions) > 2 or fact.value == 1 or risk in _WORKFORCE
    elif fact.dimensions:
        number, enough = 9568 if benchmark else 9567 if risk else 9566, False
    else:
        number, enough = 9565, fact.value == 1
    assertion = dqc("0109", number)
    yield (
        assertion.check("consistent", fact)
        if enough
        else fault(env, assertion, fact, _LACKS[number])
    )


def _risk_suits_benchmark(env: Environment, fact: Fact) -> Iterator[Check]:
    benchmark, risk = fact.member(_BENCHMARK) or "", fact.member(_RISK) or ""
    if fact.is_nil or benchmark not in _RISKS_OF or not is_standard(env, risk):
        return
    if risk in _RISKS_OF[benchmark]:
        yield _SUITED.check("consistent", fact)
        return
    problem = (
        f"for {quoted(env, risk)}, which is not a risk of {quoted(env, benchmark)}. Use one of "
        f"{', '.join(_RISKS_OF[benchmark])}, or define a risk of your own."
    )
    yield fault(env, _SUITED, fact, problem)


def _members_not_swapped(env: Environment, fact: Fact) -> Iterator[Check]:
    for assertion, axis, strangers, used_as, really, home in _SWAPS:
        if (member := fact.member(axis)) is None:
            continue
        if (path := strangers.path(env, member)) is None:
            yield assertion.check("consistent", fact, axis=axis)
        else:
            problem = (
                f"with {quoted(env, member)} as its {used_as}, but that is {really}. Move the "
                f"member to {home}, and name the {used_as} in its place."
            )
            yield fault(env, assertion, fact, problem, axis=axis, path=path)


RULE = Rule(
    number="0109",
    title="Concentration risk",
    description=(
        "A concentration percentage needs a benchmark (such as revenue), a type of risk that "
        "suits the benchmark (such as customers), and a third axis that says who or what has the "
        "share. A value of 100% and a workforce risk need no third axis. Benchmarks and risks "
        "must not be on each other's axis."
    ),
    sweep=sweep,
    idle="the filing reports no concentration percentage",
)
