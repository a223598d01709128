"""Guessers that audit nothing. A score means something only beside theirs."""

from decimal import Decimal
from itertools import permutations

from auditflow.eval.answers import SOUND, Answer
from auditflow.eval.statement import PlantedStatement


def guesses(case: PlantedStatement) -> dict[str, Answer]:
    values = {cell: figure.value for cell, figure in case.cells.items() if figure.value}
    largest = max(values, key=lambda cell: abs(values[cell]), default=None)
    negative = next((cell for cell, value in values.items() if value < 0), None)
    return {
        "always sound": SOUND,
        "always the largest figure": case.wrong(largest, None),
        "drops a minus sign": case.wrong(negative, -values[negative]) if negative else SOUND,
        "odd size in its row": _odd_size(case, values),
    }


def _odd_size(case: PlantedStatement, values: dict[str, Decimal]) -> Answer:
    """The figure that is furthest above another of its row, if a hundred times or more."""
    pairs = (pair for pair in permutations(values, 2) if pair[0][1:] == pair[1][1:])
    ratio, cell = max(((abs(values[a] / values[b]), a) for a, b in pairs), default=(0, ""))
    return case.wrong(cell, values[cell].scaleb(-3)) if ratio >= 100 else SOUND
