"""An answer to a case, and how it compares with the gold one."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any, Literal, TypeAlias, get_args

from auditflow.results.base import Exact, Result
from auditflow.rules.model import Verdict
from auditflow.xbrl.amounts import ZERO, distance, plain

# Accurate, or the first of: structure error, extraction error, calculation error.
Label: TypeAlias = Literal["A", "S", "E", "C"]

KEYS = ("extracted_value", "calculated_value")
_NUMBER = re.compile(r"[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d\d?)?")


class Answer(Result):
    """A value that is None was not given as a number."""

    extracted: Exact | None = None
    calculated: Exact | None = None
    verdict: Verdict | None = None  # None where only the values were asked for
    well_formed: bool = True
    cell: str | None = None  # in a planted case: the figure that is wrong

    def submitted_for_statement(self) -> dict[str, str | None]:
        value = None if self.calculated is None or not self.cell else plain(self.calculated)
        return {"verdict": self.verdict, "cell": self.cell, "calculated_value": value}

    def submitted(self) -> dict[str, str]:
        """In the benchmark's form. An answer that had no form has none here either."""
        values = (plain(value or ZERO) for value in (self.extracted, self.calculated))
        return dict(zip(KEYS, values if self.well_formed else ("", ""), strict=True))


UNDECIDED = Answer(extracted=ZERO, calculated=ZERO, verdict="undecided")
SOUND = Answer(verdict="consistent")
MALFORMED = Answer(verdict="undecided", well_formed=False)


def number(value: object) -> Decimal | None:
    """Reads -1284, "-1,284" and "(1,284)" alike, as the benchmark's judge does."""
    text = re.sub(r"[\s$]", "", str(value)).replace("\N{MINUS SIGN}", "-")
    text = re.sub(r"^\((.*)\)$", r"-\1", text)
    return Decimal(text.replace(",", "")) if len(text) < 200 and _NUMBER.fullmatch(text) else None


def read_object(given: object) -> dict[str, Any]:
    """An object, or the one in a model's text. Empty for anything else."""
    if isinstance(given, str):
        with suppress(ValueError, RecursionError):
            given = json.loads(given[given.index("{") : given.rindex("}") + 1], parse_float=str)
    return given if isinstance(given, dict) else {}


def read_answer(text_or_object: object) -> Answer:
    given = read_object(text_or_object)
    if any(given.get(key) in (None, "") for key in KEYS):
        return MALFORMED
    verdict = given.get("verdict")
    return Answer(
        extracted=number(given["extracted_value"]),
        calculated=number(given["calculated_value"]),
        verdict=verdict if verdict in get_args(Verdict) else None,
    )


def read_gold(given: Any, verdict: object) -> Answer | None:
    """FinMR states no verdict: its values always differ, and each case is a violation."""
    gold = read_answer(given)
    if gold.extracted is None or gold.calculated is None:
        return None
    implied = "consistent" if gold.extracted == gold.calculated else "violation"
    stated = verdict if verdict in ("violation", "consistent") else gold.verdict
    return gold.model_copy(update={"verdict": stated or implied})


def label(answer: Answer, gold: Answer) -> Label:
    if not answer.well_formed:
        return "S"
    if answer.extracted != gold.extracted:
        return "E"
    return "A" if answer.calculated == gold.calculated else "C"


def verdict_of(answer: Answer, gold: Answer) -> Verdict:
    """Two values alone say "violation" when further apart than the rule is known to allow."""
    if answer.verdict:
        return answer.verdict
    values = answer.extracted, answer.calculated
    if answer.extracted is None or answer.calculated is None:
        return "undecided"
    if not any(values) and label(answer, gold) != "A":
        return "undecided"
    near_miss = gold.verdict == "consistent"
    allowed = distance(gold.extracted or ZERO, gold.calculated or ZERO) if near_miss else ZERO
    return "violation" if distance(answer.extracted, answer.calculated) > allowed else "consistent"
