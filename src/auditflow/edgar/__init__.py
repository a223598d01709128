"""Filings from the SEC's EDGAR: naming, finding, downloading and caching them."""
