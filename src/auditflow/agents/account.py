"""A model's own words on a finding, kept only if every figure in them was observed."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from auditflow.agents.gate import leaves
from auditflow.agents.state import AuditorState
from auditflow.xbrl.amounts import EXACT

MAX_LENGTH = 1000

_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SCALES |= {"k": 3, "m": 6, "mm": 6, "mn": 6, "b": 9, "bn": 9, "t": 12}
_FIGURE = re.compile(
    r"(?P<minus>(?<!\w)[-\u2212\u2013][$€£]?|\b(?:minus|negative) [$€£]?)?"
    r"(?P<digits>\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|(?<!\w)\.\d+)"
    rf"(?:[ -]?(?P<scale>{'|'.join(_SCALES)})s?\b|e(?P<exponent>[-+]?\d{{1,2}}))?"
    r"(?P<share> ?(?:%|per ?cent))?",
    re.I,
)
# Amounts in words cannot be matched with anything. Counts up to ten may stay.
_SPELLED = re.compile(
    r"\b(?:eleven|twelve|(?:thir|four|for|fif|six|seven|eigh|nine)(?:teen|ty)|twenty"
    r"|hundred|thousand|[mb]illion|trillion|per ?cent)\b",
    re.I,
)


def checked_account(state: AuditorState) -> str | None:
    """For a report that the senior has accepted."""
    if not (state.report and state.report.account):
        return None
    text = " ".join(unicodedata.normalize("NFKC", state.report.account).split())
    # An invisible character could make one figure of two that are each observed.
    if not text or len(text) > MAX_LENGTH or not text.isprintable():
        return None
    observed = state.observed()
    sources = (str(leaf) for leaf in leaves([*observed.values()]) if isinstance(leaf, str | int))
    seen = {figure for source in sources for figure in _figures(source)}
    seen |= {(amount.copy_abs(), share) for amount, share in seen}
    prose = re.sub(r"\b[cf]\d+\b", lambda id: "" if id[0] in observed else id[0], text)
    if _SPELLED.search(_FIGURE.sub(" ", prose)) or not seen.issuperset(_figures(prose)):
        return None
    return text


def _figures(text: str) -> Iterator[tuple[Decimal, bool]]:
    """Each amount, and whether it is a percentage."""
    for found in _FIGURE.finditer(text):
        places = _SCALES.get((found["scale"] or "").lower(), 0) + int(found["exponent"] or 0)
        amount = Decimal(found["digits"].replace(",", "")).scaleb(places, EXACT)
        yield amount.copy_negate() if found["minus"] else amount, bool(found["share"])
