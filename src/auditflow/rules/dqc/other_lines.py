"""Totals, and the concepts for the "other" amounts within each."""

from auditflow.rules.dqc import data
from auditflow.xbrl.values import concepts, gaap

OTHERS = {gaap(total): concepts(others) for total, others in data("other_lines").items()}
ALL_OTHERS = frozenset(other for others in OTHERS.values() for other in others)
