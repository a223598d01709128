"""Keeping redeemable interests out of the total of a statement of equity.

They are no part of equity. Yet a figure without a member belongs under "Total", and theirs have
none where they come from the balance sheet, or where the filer tags their column by concept alone.
"""

import re
from collections.abc import Mapping, Sequence, Set
from typing import TypeAlias

from auditflow.environment.presentation import Line
from auditflow.xbrl.values import Dimensions, Fact, Period, local_name

# A line's position, the figure's members, and its period.
Place: TypeAlias = tuple[int, Dimensions, Period]

_TEMPORARY = re.compile(
    r"TemporaryEquity|Redeemable|Mezzanine"
    r"|(NetIncomeLoss|NoncontrollingInterestInNetIncomeLoss)\w*(?<![Nn]on)Redeemable(?!\w*And)"
)


def outside_equity(lines: Sequence[Line], grid: Mapping[Place, list[Fact]]) -> set[Place]:
    """The figures without a member on lines of temporary equity that move no part of equity."""
    temporary = {n for n, line in enumerate(lines) if _TEMPORARY.match(local_name(line.concept))}
    components = equity_columns(lines, grid) - {()}
    inside = {position for position, members, _ in grid if members in components}
    outside = temporary - inside if components else set()
    return {place for place in grid if place[0] in outside and not place[1]}


def equity_columns(lines: Sequence[Line], grid: Mapping[Place, list[Fact]]) -> set[Dimensions]:
    """Those that have a balance of equity proper."""
    balances = {
        position
        for position, line in enumerate(lines)
        if (line.is_opening or line.is_closing)
        and not _TEMPORARY.match(local_name(line.concept))
        and "Shares" not in line.concept  # one concept may count the shares of both kinds
    }
    return {members for position, members, _ in grid if position in balances}


def only_repeat(places: Set[Place], grid: Mapping[Place, list[Fact]], cited: Set[int]) -> bool:
    """Whether a member's column has each of these figures already, and no finding needs them."""
    shown = {
        (position, period, fact.value)
        for (position, members, period), facts in grid.items()
        for fact in facts
        if members
    }
    return all(
        (place[0], place[2], fact.value) in shown and fact.id not in cited
        for place in places
        for fact in grid[place]
    )
