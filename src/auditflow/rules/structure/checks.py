"""Making the structure rules' checks."""

from collections.abc import Iterable, Iterator

from auditflow.environment import Environment
from auditflow.errors import TaxonomyError
from auditflow.rules.model import Assertion, Check, UndecidedError
from auditflow.rules.structure.paths import Path, on_axis
from auditflow.rules.wording import quoted, reported
from auditflow.xbrl.values import PRESENTATION, Arc, Fact


def as_far_as_possible(parts: Iterable[Iterable[Check]]) -> Iterator[Check]:
    """Runs every lazy part, even after one lacks its data. The rule then ends undecided."""
    obstacle = None
    for part in parts:
        try:
            yield from part
        except (TaxonomyError, UndecidedError) as error:
            obstacle = obstacle or error
    if obstacle:
        raise obstacle


def fault(
    env: Environment,
    assertion: Assertion,
    fact: Fact,
    problem: str,
    *,
    axis: str | None = None,
    path: Iterable[Arc] = (),
    related: Iterable[Fact] = (),
) -> Check:
    """A violation about a fact. `problem` goes on from `"Cash" is reported as 100`.

    Its evidence is where the filing puts the fact and its members, and then `path`.
    """
    statement = env.statement_of(fact)
    role = statement.role if statement else None
    if fact.value is None:
        subject = f"{quoted(env, fact.concept, role)} is tagged"
    else:
        subject = reported(env, fact, role)
    evidence = [*env.graph.parents(PRESENTATION, fact.concept, role)[:1]]
    for name, member in fact.dimensions:
        evidence += _member_path(env, name, member, role) if axis in (None, name) else ()
    message = subject + (problem if problem.startswith(",") else f" {problem}")
    arcs = dict.fromkeys((*evidence, *path))
    return assertion.check("violation", fact, message, axis=axis, path=arcs, related=related)


def _member_path(env: Environment, axis: str, member: str, role: str | None) -> Path:
    def within(role: str | None) -> Path:
        members = env.remember(("on axis", axis, role), lambda: on_axis(env.graph, axis, role))
        return members.get(member, ())

    return within(role) or within(None)
