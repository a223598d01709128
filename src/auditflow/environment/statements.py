"""The roles of a filing, classed as the DQC classes them."""

import re
from typing import NamedTuple

from auditflow.xbrl.cubes import Cube

# Statements of equity and the like, where facts of other statements bleed through.
_NOT_FACE = re.compile(
    "parenthetical|equity|deficit|stockholders|capital|investment|changes|shareholder"
    "|convertible|preferred|redeemable|netproceedsfromallsources|membersinterest"
)
_SCHEDULES = re.compile("schedule iii|schedule iv")
_HOLDINGS_TABLES = frozenset(
    f"us-gaap:{name}Table"
    for name in (
        "ScheduleOfInvestments",
        "SummaryOfInvestmentHoldings",
        "InvestmentsSoldNotYetPurchased",
        "OpenOptionContractsWritten",
        "OpenFuturesContract",
        "OpenForwardForeignCurrencyContract",
        "OpenSwapContract",
    )
)


class Statement(NamedTuple):
    """A role: one statement, note or detail table."""

    role: str
    definition: str

    @property
    def title(self) -> str:
        """`0002 - Statement - Balance Sheets` gives `Balance Sheets`."""
        return re.sub(r"^\s*[\d.]+ - \w+ - ", "", self.definition).strip() or self.role

    @property
    def is_statement(self) -> bool:
        return "- Statement -" in self.definition

    @property
    def is_note(self) -> bool:
        return "- Disclosure -" in self.definition

    @property
    def is_parenthetical(self) -> bool:
        return self.is_statement and "parenthetical" in self.role.lower()

    @property
    def is_face(self) -> bool:
        return (
            self.is_statement
            and not _NOT_FACE.search(self.role.lower())
            and not _SCHEDULES.search(self.definition.lower())
        )

    def must_add_up(self, year: int | None) -> bool:
        """A face statement other than financial highlights and the like."""
        # The DQC's rules for the 2023 taxonomy still check benefit plans.
        plans = "|employee|ebp" if (year or 2024) >= 2024 else ""
        special = re.search(f"membershipinterest|highlights{plans}", self.role.lower())
        return self.is_face and not special


def is_face_cube(cube: Cube, statement: Statement) -> bool:
    return statement.is_face and cube.table not in _HOLDINGS_TABLES
