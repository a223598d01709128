"""What the financial statements show, as against the notes. Parentheticals count."""

from auditflow.environment import Environment


def on_face(env: Environment) -> frozenset[str]:
    """Every concept that a statement presents, headings and members included."""
    return env.remember_structure(
        "on the face",
        lambda: frozenset(c for s in env.financial_statements for c in env.shown(s.role)),
    )


def amounts_on_face(env: Environment) -> frozenset[str]:
    return env.remember_structure(
        "amounts on the face", lambda: frozenset(filter(env.is_monetary, on_face(env)))
    )
