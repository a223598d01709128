"""Turning a question into cases, and their results into an answer."""
