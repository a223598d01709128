"""Sets of statements with one planted slip or none, whose gold comes from the planting."""
