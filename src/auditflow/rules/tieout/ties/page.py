"""The printed page of an inline filing against its tags. docs/printed-page.md describes it."""

from auditflow.rules.tieout.family import tie_rule
from auditflow.rules.tieout.page import dates, scales, signs, untagged

RULE = tie_rule(
    "TIE-PAGE",
    "The printed page",
    idle="the printed page was not checked: only inline XBRL that shows its numbers has one",
)

RULE.assertion(1)(untagged.numbers_are_tagged)
RULE.assertion(2)(dates.dates_match_headings)
RULE.assertion(3)(signs.signs_match_brackets)
RULE.assertion(4)(scales.scales_match_headings)
RULE.assertion(5)(scales.scales_match_words)
