"""From the features of an auditor's evidence to its masses."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from auditflow.aggregation.dempster import Mass

# These two are set, not fitted. A check that fails is a violation of the rule even when the
# numbers have an innocent explanation, so the checker at its weakest outweighs the forensic
# auditor's dissent; and their product, the least conflict between the two, calls for review.
CHECKER_AT_LEAST = 0.6
DISSENT = 0.55


@dataclass(frozen=True)
class Parameters:
    """All but the last two are fitted by benchmarks/calibration.py."""

    checker: float = 0.98  # belief in the checker's result on flawless evidence
    recomputation: float = 0.72  # and in the forensic auditor's own arithmetic
    # Of the belief above the minimum, the share that each flaw takes away:
    on_the_tolerance: float = 0.0
    missing_parts: float = 1.0  # by a violation, when a declared part has no value
    conflicting_duplicates: float = 0.75
    partly_read: float = 0.05
    corroborated: float = 0.8  # the share of the remaining doubt that corroboration removes
    review_conflict: float = 0.3  # the conflict from which a person should look
    review_probability: float = 0.8  # and for a failed tie, the probability below which


PARAMETERS = Parameters()


class Evidence(NamedTuple):
    violated: bool
    from_checker: bool = False  # rather than from the auditor's own work
    clearance: float = 1.0  # 0 on the tolerance, towards 1 far to either side of it
    missing_parts: bool = False
    conflicting_duplicates: bool = False
    partly_read: bool = False
    explained: bool = False  # the numbers may be right, and their tagging at fault
    corroboration: float = 0.0  # from 0 to 1


def mass_of_weight(log_odds: float) -> Mass:
    """Dempster's rule adds such weights of evidence, so the fused verdict is their sum's sign."""
    belief = 1 - math.exp(-min(abs(log_odds), 30))
    return Mass(violation=belief) if log_odds > 0 else Mass(consistent=belief)


def mass_of(evidence: Evidence, parameters: Parameters = PARAMETERS) -> Mass:
    if evidence.violated and evidence.explained:
        return Mass(consistent=DISSENT)
    strength = (
        (1 - parameters.missing_parts * (evidence.violated and evidence.missing_parts))
        * (1 - parameters.conflicting_duplicates * evidence.conflicting_duplicates)
        * (1 - parameters.partly_read * evidence.partly_read)
    )
    if evidence.from_checker:
        strength *= 1 - parameters.on_the_tolerance * (1 - evidence.clearance)
        belief = CHECKER_AT_LEAST + (parameters.checker - CHECKER_AT_LEAST) * strength
    else:
        belief = DISSENT + (parameters.recomputation - DISSENT) * strength * evidence.clearance
        belief += (
            (1 - belief) * parameters.corroborated * evidence.corroboration * evidence.clearance
        )
    return Mass(violation=belief) if evidence.violated else Mass(consistent=belief)
