"""The roles of a filing, classed as the DQC classes them."""

import re
from typing import NamedTuple

from auditflow.xbrl.cubes import Cube

# Statements of equity and the like, where facts of other statements bleed through.
_NOT_FACE = re.compile(
    "parenthetical|equity|deficit|stockholders|capital|investment|changes|shareholder"
    "|convertible|preferred|redeemable|netproceedsfromallsources|membersinterest"
)
# EDGAR asks for `0002 - Statement - Title`. Word processors change the dashes and spaces.
_DASH = r"\s*[-\u2010-\u2015\u2212]+\s*"
_HEADING = re.compile(rf"\s*[\d.]+\w*{_DASH}([a-z]+){_DASH}", re.IGNORECASE)
_SCHEDULES = re.compile("schedule iii|schedule iv")
HOLDINGS_TABLES = frozenset(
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
    def name(self) -> str:
        """The role's URI in lower case, without the filer's domain.

        The DQC's rules search the whole URI, and so skip every statement of acmecapital.com.
        """
        uri = self.role.lower().rstrip("/")
        return uri.rpartition("/role/" if "/role/" in uri else "/")[2]

    @property
    def kind(self) -> str | None:
        """`statement`, `disclosure`, `document` or `schedule`, as its definition says."""
        found = _HEADING.match(self.definition)
        return found[1].lower() if found else None

    @property
    def title(self) -> str:
        """`0002 - Statement - Balance Sheets` gives `Balance Sheets`."""
        found = _HEADING.match(self.definition)
        return self.definition[found.end() if found else 0 :].strip() or self.role

    @property
    def is_statement(self) -> bool:
        return self.kind == "statement" or "- Statement -" in self.definition

    @property
    def is_note(self) -> bool:
        return self.kind == "disclosure" or "- Disclosure -" in self.definition

    @property
    def is_parenthetical(self) -> bool:
        return self.is_statement and "parenthetical" in self.name

    @property
    def is_face(self) -> bool:
        return (
            self.is_statement
            and not _NOT_FACE.search(self.name)
            and not _SCHEDULES.search(self.definition.lower())
        )

    def must_add_up(self, year: int | None) -> bool:
        """A face statement other than financial highlights and the like."""
        year = year or 2024
        # The DQC's rules for the 2023 taxonomy still check benefit plans.
        plans = "|employee|ebp" if year >= 2024 else ""
        if year >= 2026 and ("change" in self.name or "net worth" in self.definition.lower()):
            return False
        return self.is_face and not re.search(f"membershipinterest|highlights{plans}", self.name)


def is_face_cube(cube: Cube, statement: Statement) -> bool:
    return statement.is_face and cube.table not in HOLDINGS_TABLES
