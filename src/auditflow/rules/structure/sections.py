"""A shape of rule: a section of a statement must not hold what FASB puts in another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check
from auditflow.rules.structure.checks import as_far_as_possible
from auditflow.rules.structure.lists import Listed, gaap
from auditflow.rules.structure.paths import Path, below
from auditflow.rules.wording import quoted


class Section(NamedTuple):
    assertion: Assertion
    arcrole: str
    tops: str  # the section is whatever the filer puts under these
    strangers: Listed
    problem: str  # goes on from the concept's label; `{top}` is what the filer put it under
    amounts_only: bool = False


def check_sections(env: Environment, sections: Iterable[Section]) -> Iterator[Check]:
    return as_far_as_possible(
        _check(env, section, concept, path)
        for section in sections
        for concept, path in below(env.graph, section.arcrole, gaap(section.tops)).items()
        if not section.amounts_only or env.is_monetary(concept)
    )


def _check(env: Environment, section: Section, concept: str, path: Path) -> Iterator[Check]:
    role = path[0].role
    if (elsewhere := section.strangers.path(env, concept)) is None:
        yield section.assertion.check("consistent", concept, statement=role, path=path)
    else:
        # The label alone may mislead: the fault is often the concept of the heading itself.
        top = f"{quoted(env, path[0].source, role)} ({path[0].source})"
        message = f"{quoted(env, concept, role)} {section.problem.format(top=top)}"
        evidence = (*path, *elsewhere)
        yield section.assertion.check("violation", concept, message, statement=role, path=evidence)
