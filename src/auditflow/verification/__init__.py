"""Whether a trail holds, and whether a step leaves a way to a report.

Importing z3 is slow, so this package's root imports nothing.
"""
