"""The figure that a person should look at, which is not always the one that a rule reports."""

from decimal import Decimal, localcontext

from auditflow.environment import footing
from auditflow.environment.entry_errors import correction_to
from auditflow.environment.relation import Relation
from auditflow.rules.model import Check, Focus
from auditflow.xbrl.amounts import EXACT

# The DQC reports these on a correct figure: the income, the first member, the tax.
REPORTED_ELSEWHERE = ("0013", "0150", "0198")
_CLEAR_SLIPS = ("sign", "scale", "transposition")


def focus_of(check: Check) -> Focus | None:
    if check.focus or check.fact is None:
        return check.focus
    relation = check.relation
    if check.case.rule not in REPORTED_ELSEWHERE or not relation or check.outcome != "violation":
        return Focus(check.fact, check.expected)
    if relation.basis == "dimension":
        with localcontext(EXACT):
            return _among_members(relation)
    return Focus(
        relation.total, tested_value(relation.basis, relation.total.amount, relation.computed)
    )


def tested_value(basis: str, reported: Decimal, computed: Decimal) -> Decimal:
    """What the figure that a relation tests should be."""
    return reported.copy_abs() if basis == "sign" else computed


def _among_members(relation: Relation) -> Focus:
    """The figure that one slip explains; or the only member above the total; or else the total."""
    gap = footing.gap(relation)
    total = Focus(relation.total, relation.computed)
    members = [Focus(fact, fact.amount + gap) for _, fact in relation.terms]
    slips = [(correction_to(f.fact, f.expected or Decimal(0)), f) for f in (total, *members)]
    if clear := [(slip.rarity, focus) for slip, focus in slips if slip.kind in _CLEAR_SLIPS]:
        return min(clear, key=lambda pair: pair[0])[1]
    above = [member for member in members if member.fact.amount > relation.total.amount]
    return above[0] if len(above) == 1 and members[1:] else total
