"""The choices of `auditflow eval`. Every command imports this module, so it imports nothing
slow."""

from enum import StrEnum


class System(StrEnum):
    FULL = "full"
    NO_CHECKERS = "no-checkers"
    NO_GATES = "no-gates"
    NO_FUSION = "no-fusion"
    ONE_JUNIOR = "one-junior"
    ONE_ROUND = "one-round"
    RULES = "rules"
    MODEL_ALONE = "model-alone"


class Variant(StrEnum):
    UNCUT = "uncut"
    CUT = "cut"
    DAMAGED = "damaged"


class TableFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    LATEX = "latex"
