"""For an exception that the DQC makes only from some year's taxonomy on."""

from auditflow.environment import Environment


def is_since(env: Environment, year: int) -> bool:
    return (env.taxonomy.year or 0) >= year
