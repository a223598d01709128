"""A pool of worker processes that audit filings under limits of time and memory."""
