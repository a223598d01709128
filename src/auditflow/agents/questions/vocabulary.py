"""The words that say what kind of question it is. Each pattern is for lower-case words."""

import re
from typing import Literal, TypeAlias

from auditflow.agents.questions.keywords import LOOKUP
from auditflow.agents.questions.stop_words import is_stop_word

Topic: TypeAlias = Literal["roll_forward", "members", "quarters", "page", "earlier_filings"]

TOPICS: dict[Topic, str] = {
    "roll_forward": r"roll(s|ed|ing)? ?(forwards?|over)?|(opening|beginning|closing|ending)"
    r"(?=.* (closing|ending|opening|beginning|movements?)\b)",
    "quarters": r"(?<!three )quarters(?=.* (add|sum|tie|agree|match|foot|equal|reconcile))"
    r"|quarter(s|ly)?(?=.* (add|sum|tie|agree|match|foot|equal|reconcile|consistent|against)\w*"
    r" .*(year|ytd|annual|months))|(year to date|ytd)(?=.* quarters?\b)",
    "page": r"(printed|rendered|visible)( pages?| statements?)?|pages?|html|untagged",
    "earlier_filings": r"restate\w*|revis\w+|recast|comparatives?"
    r"|(prior|earlier)(?= (figures|numbers|periods))"
    r"|(previously|originally) (reported|filed)|(reported|filed) (before|earlier|previously)"
    r"|(earlier|previous|prior|last) (filings?|reports?|10 [kq])",
}
# The words for a breakdown, and a part of the local name of its axis.
AXES = {
    r"(business |operating |reportable )?segments?|divisions?": "Segment",
    r"regions?|regional|geograph\w+|countries|country": "Geograph",
    r"product lines|products|by product": "Product",
    r"members|breakdowns?|cross ?foot\w*": "Axis",
}
UNSUPPORTED = (
    r"un(supported|tied|verified|checked)|(nothing|not|t|no|lacks?|without)( \w+)? "
    r"(support\w*|backs?|backed)|(nothing|not|t) (ties|tied)|ties? to nothing"
)
CHANGES = (
    r"chang(e|es|ed)|mov(e|es|ed|ements?)|gr[eo]w(n|th)?|(in|de)creased?|rise|rose|f[ae]ll"
    r"|(go|gone|went) (up|down)|up or down|differen(t|ces?)|variances?|flux|happened"
    r"|^(is|are|was|were) (up|down)"
)
COMPARING = r"compared?|versus|vs|since|what s new"
RATIOS = r"ratios|per share (amounts|figures|numbers)"
RIGHT = r"right|(in)?correct|(in)?accurate|reliable|trust\w*|supported|supports?|tied|backed"
VERIFYING = rf"{RIGHT}|verif\w+|confirm|recompute\w*|recalculate\w*|test\w*|equals?|fine|sound"
VALUE = rf"{LOOKUP}|^(find|get|look up)"
# "Do they have goodwill?" is answered by the figure, and not by a check.
YES_OR_NO = r"^(is|are|was|were|do|does|did|has|have|any|can|could)(?! (they|there|the company)\b)"

_FILLERS = """
    against annual beginning between bring closing come computed currently during each earn
    earned end ending far figure full generate generated give hand held large latest list many
    movement much now opening out over owe period position recent report sheet since spend spent
    stand tag than time up whats worth big high year ytd date plus work
"""
_FILLER = re.compile(rf"({'|'.join(_FILLERS.split())})s?")
# These say what is asked, so they are no name even where a filer has them as a label.
_CUE = re.compile("|".join((CHANGES, *AXES, r"restate\w*")))


def is_filler(word: str) -> bool:
    return is_idle(word) or _CUE.fullmatch(word) is not None


def is_idle(word: str) -> bool:
    return is_stop_word(word) or _FILLER.fullmatch(word) is not None
