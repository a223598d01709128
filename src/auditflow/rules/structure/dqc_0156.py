"""DQC 0156: basic and diluted amounts are tagged apart, even when they are equal."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import fault
from auditflow.xbrl.values import local_name

_APART = dqc("0156", 10074)
_PROBLEM = (
    "with one extension concept for both the basic and the diluted amount. Tag the number twice, "
    "with US-GAAP's basic concept and with its diluted one."
)


def sweep(env: Environment) -> Iterator[Check]:
    for name, concept in env.filing.dts.concepts.items():
        if concept.standard or not (facts := [f for f in env.facts_of(name) if f.unit]):
            continue
        if "basicanddiluted" in local_name(name).lower():
            yield from (fault(env, _APART, fact, _PROBLEM) for fact in facts)
        else:
            yield _APART.check("consistent", name)


RULE = Rule(
    number="0156",
    title="Basic and diluted in one extension",
    description=(
        'A number must not be tagged with an extension concept whose name has "BasicAndDiluted". '
        "An amount that is both is tagged twice, with the standard basic and diluted concepts."
    ),
    sweep=sweep,
    idle="no number is tagged with an extension concept",
)
