"""Proofs with z3: constraint stores, conflict cores, slices, workflows and viability.

Importing z3 is slow, so this package's root imports nothing.
"""
