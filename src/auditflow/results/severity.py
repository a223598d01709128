"""Whether a finding means a wrong number, or only bad modelling."""

from typing import Literal, TypeAlias

from auditflow.rules import catalog

Severity: TypeAlias = Literal["error", "warning"]

# By rule or assertion, where the rule's kind misleads.
EXCEPTIONS: dict[str, Severity] = {
    # A calculation that foots with the wrong weight has a value with the wrong sign.
    "0043": "error",
    "DQC.US.0168.10098": "error",
    # These rules on sums also ask for members and tags.
    **dict.fromkeys(["DQC.US.0150.9878", "DQC.US.0150.10076"], "warning"),
    **dict.fromkeys([f"DQC.US.0198.{n}" for n in (10650, 10651, 10660, 10661)], "warning"),
}


def severity_of_rule(number: str) -> Severity | None:
    """None for a plug-in's rule that has no kind, or is not installed."""
    if catalog.is_tie(number):
        return "error"
    if (rule := catalog.all_rules().get(number)) is None or rule.kind is None:
        return None
    return EXCEPTIONS.get(number, "warning" if rule.kind == "structure" else "error")


def severity_of(number: str, code: str, expects_a_value: bool) -> Severity:
    known = EXCEPTIONS.get(code) or severity_of_rule(number)
    return known or ("error" if expects_a_value else "warning")
