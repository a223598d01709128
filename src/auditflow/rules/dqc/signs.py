"""The dimensions on which the DQC's rules allow a negative value."""

import re

from auditflow.environment import Environment
from auditflow.rules.dqc import data
from auditflow.rules.dqc.years import is_since
from auditflow.xbrl.values import Fact, concepts, gaap, local_name

_DATA = data("0015")
_WORDS = re.compile(_DATA["words_in_members"])
_AXES, _MEMBERS = frozenset(concepts(_DATA["axes"])), frozenset(concepts(_DATA["members"]))
_PAIRS = frozenset(
    (gaap(axis), member)
    for axis, members in _DATA["members_by_axis"].items()
    for member in concepts(members)
)
_CHANGE_IN_LAW = ":IncomeTaxEffectChangeInLawAxis"  # in the filer's own namespace
_RETROSPECTIVE = gaap(
    "EffectOfModifiedRetrospectiveApplicationAccountingStandardsUpdate201812Member"
)


def allows_negatives(env: Environment, fact: Fact, law_changes: bool = True) -> bool:
    """Whether a dimension marks the fact as an adjustment, an elimination or the like.

    `law_changes`: whether the axis for the effect of a change in tax law counts as one.
    """
    return any(
        axis in _AXES
        or member in _MEMBERS
        or (law_changes and axis.endswith(_CHANGE_IN_LAW))
        or (member == _RETROSPECTIVE and is_since(env, 2026))
        or (axis, member) in _PAIRS
        or (member in env.filing.dts.concepts and _WORDS.search(local_name(member).lower()))
        for axis, member in fact.dimensions
    )
