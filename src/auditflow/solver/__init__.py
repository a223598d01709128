"""Named z3 constraints with minimal conflict cores, and dependency graphs with slices.

Importing z3 is slow, so this package's root imports nothing.
"""
