from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0109",
    "Concentration risk",
    kind="structure",
    idle="the filing reports no concentration percentage",
)

_PERCENTAGE = "us-gaap:ConcentrationRiskPercentage1"
_BENCHMARK, _RISK = concepts("ConcentrationRiskByBenchmarkAxis ConcentrationRiskByTypeAxis")


def _risks(names: str) -> tuple[str, ...]:
    return tuple(f"us-gaap:{name}ConcentrationRiskMember" for name in names.split())


_WORKFORCE = _risks("LaborForce UnionizedEmployees")
_RISKS_OF = {
    benchmark: _risks(row["risks"])
    for row in data("0109")["suited"]
    for benchmark in concepts(row["benchmarks"])
}
_WHOSE = {
    _risks(risk)[0]: axis
    for risk, axis in (
        ("Customer", "srt:MajorCustomersAxis"),
        ("Credit", "srt:MajorCustomersAxis or srt:CounterpartyNameAxis"),
        ("Supplier", "srt:CounterpartyNameAxis"),
        ("Product", "srt:ProductOrServiceAxis"),
        ("Geographic", "srt:StatementGeographicalAxis"),
    )
}
_ADD_BENCHMARK = f"{_BENCHMARK} to say what it is a share of, such as us-gaap:SalesRevenueNetMember"
_ADD_RISK = f"{_RISK} to say what is concentrated, such as {_risks('Customer')[0]}"


@RULE.assertion()
def has_its_axes(env: Environment) -> Conditions:
    """A concentration percentage needs a benchmark (such as revenue), a type of risk (such as
    customers), and a third axis that says who or what has the share. A value of 100% and a
    workforce risk need no third axis."""
    for fact in env.numbers_of(_PERCENTAGE):
        benchmark, risk = fact.member(_BENCHMARK), fact.member(_RISK)
        if benchmark and risk:
            yield require(
                len(fact.dimensions) > 2 or fact.value == 1 or risk in _WORKFORCE,
                fact,
                "{reported} with a benchmark and a type of risk alone, which describes the whole: "
                "100%. Add {axis}, with a member that says who or what has this share.",
                axis=_WHOSE.get(risk, "a third axis, such as srt:MajorCustomersAxis"),
            ).numbered(9569)
        elif benchmark:
            text = f"{{reported}} with a benchmark but no type of risk. Add {_ADD_RISK}."
            yield fail(fact, text).numbered(9568)
        elif risk:
            text = f"{{reported}} with a type of risk but no benchmark. Add {_ADD_BENCHMARK}."
            yield fail(fact, text).numbered(9567)
        else:
            yield require(
                fact.value == 1 and not fact.dimensions,
                fact,
                "{reported} with no benchmark and no type of risk. "
                f"Add {_ADD_BENCHMARK}, and {_ADD_RISK}.",
            ).numbered(9566 if fact.dimensions else 9565)


@RULE.assertion(9570)
def risk_suits_benchmark(env: Environment) -> Conditions:
    """A standard type of risk must suit the benchmark."""
    for fact in env.numbers_of(_PERCENTAGE):
        benchmark, risk = fact.member(_BENCHMARK) or "", fact.member(_RISK) or ""
        if benchmark in _RISKS_OF and env.is_standard(risk):
            yield require(
                risk in _RISKS_OF[benchmark],
                fact,
                "{reported} for {risk:label}, which is not a risk of {benchmark:label}. Use one of "
                f"{', '.join(_RISKS_OF[benchmark])}, or define a risk of your own.",
                risk=risk,
                benchmark=benchmark,
            )


@RULE.assertion(each=lambda env: env.facts_of(_PERCENTAGE))
def members_not_swapped(env: Environment, fact: Fact) -> Conditions:
    """Benchmarks and risks must not be on each other's axis."""
    for number, axis, used_as, really, other_axis in (
        (9571, _BENCHMARK, "benchmark", "a type of risk", _RISK),
        (9572, _RISK, "risk", "a benchmark", _BENCHMARK),
    ):
        if member := fact.member(axis):
            path = ConceptList(Under(other_axis)).path(env, member)
            condition = require(
                path is None,
                fact,
                "{reported} with {member:label} as its "
                f"{used_as}, but that is {really}. Move the member to {other_axis}, and name the "
                f"{used_as} in its place.",
                member=member,
            )
            yield condition.numbered(number).at(axis=axis).citing(path or ())
