"""Auditing many filings: finding them, resuming, and running on Dask."""
