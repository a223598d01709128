"""Building a set in FinMR's format from real filings and the reference's findings."""
