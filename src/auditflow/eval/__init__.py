"""Running and scoring FinMR, and sets in its format."""
