"""From the features of an auditor's evidence to its masses."""

from dataclasses import dataclass
from typing import NamedTuple

from auditflow.aggregation.dempster import Mass


@dataclass(frozen=True)
class Parameters:
    floor: float = 0.6  # belief in a result that lies right on the tolerance
    ceiling: float = 0.95  # and in one far from it
    missing_parts: float = 0.4  # share lost when no part has a value
    conflicting_duplicates: float = 0.4  # share lost when a fact has two values
    explained: float = 0.8  # belief that the numbers are right, given an innocent explanation
    corroborated: float = 0.5  # share of the remaining doubt that other periods can remove
    review_conflict: float = 0.3  # the conflict from which a person should look


PARAMETERS = Parameters()


class Evidence(NamedTuple):
    violated: bool
    clearance: float = 1.0  # 0 on the tolerance, towards 1 far to either side of it
    missing: float = 0.0  # share of the declared parts that have no value
    conflicting_duplicates: bool = False
    explained: bool = False
    corroboration: float = 0.0  # share of the other periods in which the same test passes


def mass_of(evidence: Evidence, parameters: Parameters = PARAMETERS) -> Mass:
    if evidence.violated and evidence.explained:
        return Mass(consistent=parameters.explained)
    belief = parameters.floor + (parameters.ceiling - parameters.floor) * evidence.clearance
    if evidence.conflicting_duplicates:
        belief *= 1 - parameters.conflicting_duplicates
    if not evidence.violated:
        return Mass(consistent=belief)
    belief *= 1 - parameters.missing_parts * evidence.missing
    return Mass(violation=belief + (1 - belief) * parameters.corroborated * evidence.corroboration)
