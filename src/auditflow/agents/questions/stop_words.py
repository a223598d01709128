"""Words that add nothing to what a question is about."""

import re

_WORDS = """
    a about accounting actually add all also am amount an and anomalies anomaly any anywhere appear
    are aren arithmetic as at balance be been by calculate calculated can column company component
    concept condensed confirm consolidated contain correctly could data did didn disclosure
    discrepancies discrepancy do does doesn dqc each ended entry every exactly exist fact figure
    financial find fine fiscal follow footnote for form found from fy get go good got had has have
    here hold how i if in inconsistencies inconsistency internally into is isn it item its itself k
    know let like line look make mathematically me month my need nine no not note number of on one
    or our overall own part please properly put q quarter quarterly really reported rounding rule s
    see seem sense should show six so some something sound statement subtotal sure suspicious t
    tagged tell that the their them there these they this those three to total under unusual up us
    value verify want was wasn we well were what where whether which whole why will with within
    would xbrl year you
"""
_STOP_WORD = re.compile(rf"({'|'.join(_WORDS.split())})s?|(fy)?\d+")


def is_stop_word(word: str) -> bool:
    return _STOP_WORD.fullmatch(word) is not None
