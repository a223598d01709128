"""The work behind the history tie: comparing with earlier filings, and explaining what changed."""
