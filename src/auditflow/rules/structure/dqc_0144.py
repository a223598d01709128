"""DQC 0144: the filer's own amounts on a face statement are debits or credits."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.queries import amounts_shown, face_statements, shown
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import CALCULATION

_BALANCE = dqc("0144", 9866)


def sweep(env: Environment) -> Iterator[Check]:
    for role, _ in face_statements(env):
        for concept in amounts_shown(env, role):
            name = concept.name
            arc, facts = shown(env, role)[name], env.facts_of(name)
            is_line = arc.target == name and not env.graph.children(CALCULATION, name, role)
            if concept.standard or not is_line or not facts:
                continue
            if concept.balance:
                yield _BALANCE.check("consistent", name, statement=role, path=[arc])
                continue
            message = (
                f"{quoted(env, name, role)} is an extension with no balance type, so a reader "
                "cannot tell what its sign means. Declare it as a debit or a credit."
            )
            yield _BALANCE.check(
                "violation", name, message, statement=role, path=[arc], related=facts[:1]
            )


RULE = Rule(
    number="0144",
    title="Extension amounts without a balance type",
    description=(
        "A monetary extension concept that has facts and is presented on a face statement must "
        "be declared a debit or a credit, unless it is a total in that statement's calculation."
    ),
    sweep=sweep,
    idle="no face statement has a monetary extension line",
    relies_on=("presentation",),
)
