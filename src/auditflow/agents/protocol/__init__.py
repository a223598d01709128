"""The senior-junior exchange: stated once in `exchange`, and everything else derived from it."""
