from auditflow.environment import Environment
from auditflow.environment.lists import standard_calculations
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.other_lines import ALL_OTHERS, OTHERS
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, Arc, concepts

RULE = dqc_rule(
    "0230",
    'The "other" line of a different total',
    kind="structure",
    idle='no "other" line adds into a total that the rule lists, or the taxonomy is before 2023',
)

# These belong in more totals than FASB's calculations put them in.
_FIT_ANYWHERE = frozenset(
    concepts(
        """AccountsAndOtherReceivablesNetCurrent InterestExpenseOther
        DisposalGroupIncludingDiscontinuedOperationOtherCurrentAssets
        DisposalGroupIncludingDiscontinuedOperationOtherNoncurrentAssets
        DisposalGroupIncludingDiscontinuedOperationPrepaidAndOtherAssetsCurrent
        InvestmentsAndOtherNoncurrentAssets PrepaidExpenseAndOtherAssetsCurrent
        PrepaidExpenseAndOtherAssetsNoncurrent PropertyPlantAndEquipmentOtherNet"""
    )
)


def _other_lines(env: Environment) -> list[list[Arc]]:
    """Those of each total in each role."""
    found: dict[tuple[str, str], list[Arc]] = {}
    for total in OTHERS:
        for arc in env.graph.children(CALCULATION, total):
            if arc.target in ALL_OTHERS:
                found.setdefault((total, arc.role), []).append(arc)
    return list(found.values())


@RULE.assertion(10923, each=_other_lines, since=2023)
def other_line_fits(env: Environment, arcs: list[Arc]) -> Conditions:
    """A total that has an "other" concept of its own must not add up that of a different total, as
    current assets must not add up us-gaap:OtherAssets. It is excused if one of those lines is
    within the total in FASB's calculations, or is one of a few that fit several totals. Applies
    from the 2023 taxonomy."""
    total, role = arcs[0].source, arcs[0].role
    strays = [arc for arc in arcs if arc.target not in OTHERS[total]]
    lines = [arc.target for arc in strays]
    fits = (
        not lines
        or not _FIT_ANYWHERE.isdisjoint(lines)
        or any(total in standard_calculations(env).ancestors(CALCULATION, c) for c in lines)
    )
    condition = require(
        fits,
        total,
        'In "{title}", {subject:line} adds up {lines:concept}, which is for what remains of '
        "{totals}. For what remains of this total, use {right}. If the line is one particular "
        "item, use that item's concept.",
        title=env.statement(role).title,
        lines=lines,
        right=" or ".join(OTHERS[total]),
        totals=lambda: " or ".join(t for t, own in OTHERS.items() if set(own).intersection(lines)),
    )
    yield condition.at(role).citing(strays)
