"""The text of a FinMR case: an instruction, seven sections and two questions."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from auditflow.errors import UsageError
from auditflow.xbrl.values import Period

SECTION_LIMIT = 32_767  # FinMR's sections went through a spreadsheet's cells
HEADINGS = {
    "schema": "Schema document",
    "presentation": "Presentation linkbase document",
    "calculation": "Calculation linkbase document",
    "definition": "Definition linkbase document",
    "label": "Label linkbase document",
    "instance": "Instance document",
    "taxonomy": "US GAAP Taxonomy",
}
_SECTIONS = {heading.lower(): section for section, heading in HEADINGS.items()}
_HEADING = re.compile(rf"##[ \t]*({'|'.join(HEADINGS.values())}):?", re.I)
_QUESTION = re.compile(
    r"Question ?1:.{0,40}?value of\s+(\S+)\s.{0,80}?"
    r"(\d{4}-\d\d-\d\d)(?:\s*(?:to|/)\s*(\d{4}-\d\d-\d\d))?",
    re.S,
)
_INSTRUCTION = """\
You audit XBRL filings. Below are the parts of a filing that concern one statement, and an
extract of the US GAAP taxonomy. Find the value that the filing reports for a concept, and work
out the value that follows from its relationships.

Reply with this JSON object and nothing else, with "0" for a value that you cannot find:
{"extracted_value": "<the reported value>", "calculated_value": "<the value that follows>"}
"""


class CaseQuestion(NamedTuple):
    """A case's concept and period. It names no dimensions, so several facts may fit it."""

    concept: str
    period: Period


def split(query: str) -> tuple[dict[str, str], CaseQuestion]:
    """A section that is missing is empty."""
    asked = next(reversed(list(_QUESTION.finditer(query))), None)
    if asked is None:
        raise UsageError("the query has no Question1 that names a concept and a period")
    try:
        period = Period.parse("/".join(filter(None, asked.group(2, 3))))
    except ValueError:
        raise UsageError("the question's period is not a date") from None
    sections = dict.fromkeys(HEADINGS, "")
    _, *parts = _HEADING.split(query[: asked.start()])
    for heading, body in zip(parts[::2], map(str.strip, parts[1::2]), strict=True):
        sections[_SECTIONS[heading.lower()]] = "" if body == "None" else body
    return sections, CaseQuestion(asked[1], period)


def join(sections: Mapping[str, str], question: CaseQuestion) -> str:
    period = str(question.period).replace("/", " to ")
    subject = f"{question.concept} in the Instance document for the period {period}"
    return "\n".join(
        [
            _INSTRUCTION,
            *(f"##{title}\n{sections[name] or None}\n" for name, title in HEADINGS.items()),
            f"Question1: What's the reported value of {subject}?",
            f"Question2: What's the actual value of {subject}, "
            "calculated based on the calculation relationship?",
            "Answer:",
        ]
    )
