from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require, skip
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0185",
    "The text block for the roll-forward of unrecognized tax benefits",
    kind="structure",
    idle="the filing has no summary of tax contingencies beside changes in unrecognized benefits",
)

_SUMMARY = "us-gaap:SummaryOfIncomeTaxContingenciesTextBlock"
_ROLL_FORWARD = "us-gaap:ScheduleOfUnrecognizedTaxBenefitsRollForwardTableTextBlock"
_CHANGES = tuple(
    f"us-gaap:UnrecognizedTaxBenefits{way}ResultingFrom{cause}"
    for way in ("Increases", "Decreases")
    for cause in (
        "CurrentPeriodTaxPositions",
        "PriorPeriodTaxPositions",
        "ForeignCurrencyTranslation",
        "SettlementsWithTaxingAuthorities",
    )
) + concepts(
    """UnrecognizedTaxBenefitsPeriodIncreaseDecrease
    UnrecognizedTaxBenefitsReductionsResultingFromLapseOfApplicableStatuteOfLimitations"""
)
_WORDS = 30  # characters that are enough to know a passage by


@RULE.assertion(10165, since=2024)
def changes_are_in_the_roll_forward(env: Environment) -> Conditions:
    """An inline filing that has no text block for the roll-forward of unrecognized tax benefits
    must not tag their changes inside the summary of tax contingencies."""
    changes = [facts for name in _CHANGES if (facts := env.facts_of(name))]
    if not (changes and (summaries := env.facts_of(_SUMMARY))):
        return
    if env.facts_of(_ROLL_FORWARD):
        yield require(True, _ROLL_FORWARD)
    elif not env.filing.page.surroundings:
        yield skip(_SUMMARY, "only an inline filing shows which numbers a text block holds")
    else:
        held = {id for summary in summaries for id in _held(env, summary)}
        for facts in changes:
            yield require(
                held.isdisjoint(tag.id for fact in facts for tag in env.duplicates(fact)),
                facts[0],
                "{reported} inside {summary:concept}, but it is a line of the roll-forward of "
                "unrecognized tax benefits. Tag that table with {table}.",
                summary=_SUMMARY,
                table=_ROLL_FORWARD,
            )


def _held(env: Environment, block: Fact) -> set[int]:
    """The numbers that a table's text block holds.

    Facts keep their order but not their nesting. So of the numbers before the next text block,
    these are those in the block's opening words, and those of the first table.
    """
    page, opening = env.filing.page, _squeezed(block.text)
    following: dict[int, Fact] = {}
    for fact in env.filing.facts[block.id + 1 :]:
        is_block = "textBlockItemType" in env.filing.dts.concepts[fact.concept].types
        # One passage may be tagged as several text blocks, one just inside another.
        is_same = not following and opening.startswith(_squeezed(fact.text)[:_WORDS])
        if fact.file != block.file or (is_block and not is_same):
            break
        if fact.unit:
            following[fact.id] = fact
    in_words = {
        id
        for id, fact in following.items()
        if (words := page.surroundings.get(id))
        and len(words.before) > 1
        and _squeezed(f"{words.before[-_WORDS:]}{fact.printed}") in opening
    }
    tables = (
        {id for row in table.rows for cell in row for id in cell.facts if id in following}
        for table in page.tables
        if table.in_note
    )
    return in_words | next(filter(None, tables), set())


def _squeezed(text: str | None) -> str:
    return (text or "").replace(" ", "")
