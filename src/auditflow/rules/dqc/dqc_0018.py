from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.environment.paths import Path, Paths, below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.replacements import replacement_phrase
from auditflow.rules.kit import Condition, Conditions, fail, require
from auditflow.taxonomy.addresses import plans_entry_point
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import PRESENTATION, Arc, concepts

RULE = dqc_rule(
    "0018",
    "Deprecated concepts",
    kind="structure",
    idle="the filing presents none of FASB's concepts",
    relies_on=("presentation",),
)

_HEADINGS = "DeprecatedItems srt:DeprecatedItems"  # the second from 2026 on
_DEPRECATED = ConceptList(Under(_HEADINGS))


@RULE.assertion(34)
def none_is_deprecated(env: Environment) -> Conditions:
    """No statement or note may present a concept that FASB has deprecated."""
    shown = _shown(env, "us-gaap:", "srt:")
    found = {name: path for name in shown if (path := _DEPRECATED.path(env, name))}
    yield from (_deprecated(env, name, shown[name], path) for name, path in found.items())
    if shown and not found:
        yield require(True, None)


@RULE.assertion(35, since=2025)
def nor_for_benefit_plans(env: Environment) -> Conditions:
    """The same holds for the concepts of employee benefit plans."""
    for name, arc in _shown(env, "us-gaap-ebp:").items():
        path = env.taxonomy.derived(_deprecated_for_plans, plans_entry_point).get(name)
        yield _deprecated(env, name, arc, path) if path else require(True, name)


def _shown(env: Environment, *prefixes: str) -> dict[str, Arc]:
    """Each concept with the arc that first shows it."""
    return {
        name: arc
        for statement in reversed(env.statements)
        for name, arc in env.shown(statement.role).items()
        if name.startswith(prefixes)
    }


def _deprecated_for_plans(standard: Dts) -> Paths:
    return below(standard.graph, PRESENTATION, concepts(_HEADINGS))


def _deprecated(env: Environment, name: str, arc: Arc, path: Path) -> Condition:
    successor = replacement_phrase(env, name)
    advice = (
        "In its place, use {successor}."
        if successor
        else "FASB links it to no replacement: use a current concept that fits, or an extension."
    )
    return (
        fail(
            name,
            '"{title}" presents {subject:concept}, which is deprecated in the {year} taxonomy. '
            + advice,
            title=env.statement(arc.role).title,
            year=env.taxonomy.year,
            successor=successor,
        )
        .at(arc.role)
        .citing((arc, *path), env.facts_of(name)[:1])
    )
