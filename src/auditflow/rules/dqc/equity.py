"""The statement of changes in equity, as the DQC finds it: by its axis, whatever its title."""

from auditflow.environment import Environment
from auditflow.rules.dqc.names import EQUITY_COMPONENTS
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import Fact


def equity_cubes(env: Environment) -> list[Cube]:
    """The tables of statements, parentheticals included, that have the equity components axis."""
    return env.remember_structure(
        "equity cubes",
        lambda: [
            cube
            for cube in env.cubes
            if EQUITY_COMPONENTS in cube.axes and env.statement(cube.role).is_statement
        ],
    )


def equity_roles(env: Environment) -> list[str]:
    return list(dict.fromkeys(cube.role for cube in equity_cubes(env)))


def in_equity_statement(env: Environment, fact: Fact) -> bool:
    return any(cube.holds(fact) for cube in equity_cubes(env))
