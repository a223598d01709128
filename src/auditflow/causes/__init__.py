"""From failed checks to their causes: candidate repairs, weighed by the evidence and proved."""
