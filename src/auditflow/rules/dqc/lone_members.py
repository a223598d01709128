"""What rules 0161 and 0249 share: axes whose only member says something of the whole amount."""

from collections.abc import Iterable, Sequence

from auditflow.environment import Environment
from auditflow.errors import UndecidedError
from auditflow.rules.kit import Condition, require
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import Fact, without_axes


def on_lone_member(env: Environment, axis: str) -> list[tuple[Fact, list[Cube]]]:
    """The facts on the axis, each with those of its tables that give the axis just one member."""
    if not (facts := env.facts_on(axis)):
        return []
    if not (cubes := [cube for cube in env.cubes if axis in cube.axes]):
        raise UndecidedError(f"facts are on {axis}, but no table of the definition linkbase has it")
    lone = [cube for cube in cubes if len(cube.axes[axis].members) == 1]
    return [(fact, held) for fact in facts if (held := [cube for cube in lone if cube.holds(fact)])]


def totals_of(env: Environment, fact: Fact, axis: str) -> Sequence[Fact]:
    return env.aligned_facts(fact, dimensions=without_axes(fact.dimensions, axis))


def has_total(
    env: Environment, holds: object, fact: Fact, cube: Cube, axis: str, enumerations: Iterable[str]
) -> Condition:
    return require(
        holds,
        fact,
        '{reported} on {member:label}, the only member of {axis} in "{title}", and has no total '
        "without that axis. If this is the whole, remove the member and give it as the value of "
        "{enumerations}; otherwise tag the total too.",
        member=fact.member(axis),
        axis=axis,
        title=lambda: env.statement(cube.role).title,
        enumerations=" or ".join(enumerations),
    ).at(axis=axis)
