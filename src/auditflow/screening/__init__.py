"""Many filings: workers, resuming, EDGAR."""
