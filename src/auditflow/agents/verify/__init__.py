"""Holding a saved report against its filing, with no model."""
