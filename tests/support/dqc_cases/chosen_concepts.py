"""Concepts that a filing should not use, or not for that."""

from functools import partial

from support.dqc_cases import case
from support.draft import YEAR

ACQUIRED = "ScheduleOfAcquiredFiniteLivedIntangibleAssetsByMajorClassTextBlock"
LAPSE = "UnrecognizedTaxBenefitsReductionsResultingFromLapseOfApplicableStatuteOfLimitations"
SUMMARY = "SummaryOfIncomeTaxContingenciesTextBlock"
ROLL_FORWARD = "ScheduleOfUnrecognizedTaxBenefitsRollForwardTableTextBlock"
PLAN_EXPENSE = (
    "us-gaap-ebp:EmployeeBenefitPlanChangeInNetAssetAvailableForBenefitDecreaseFor{}Expense"
)


def deprecated(old, new, draft, wrong):
    draft.show("Balances", old if wrong else new)


for number, old, new in (
    (34, "TreasuryStockShares", "TreasuryStockCommonShares"),
    (34, "LondonInterbankOfferedRateLIBORMember", "PrimeRateMember"),
    (35, PLAN_EXPENSE.format("ManagementFee"), PLAN_EXPENSE.format("Administrative")),
):
    case("0018", (number, old))(partial(deprecated, old, new))


@case("0107", (9557, ACQUIRED))
def intangibles_of_a_business(draft, wrong):
    draft.text(
        ACQUIRED, "Patents.", dims={"BusinessAcquisitionAxis": "ex:AcmeMember"} if wrong else {}
    )


def in_text_block(draft, concept, markup):
    """Prints a text block around `markup(draft)`, on an inline page."""
    draft.text(concept, "")
    block = draft.facts[-1]
    tag = draft._tag(block, inline=True)
    draft.facts.remove(block)
    draft.body += tag.replace("></", f">{markup(draft)}</", 1)


def lapse_in(template):
    return lambda draft: template.format(draft.printed(LAPSE, 40, YEAR))


TABLE = "<table><tr><td>Lapse of statutes</td><td>{}</td></tr></table>"


def a_roll_forward_as_a_summary(template, draft, wrong):
    if not wrong:
        draft.text(SUMMARY, "Several audits are open.")
    in_text_block(draft, SUMMARY if wrong else ROLL_FORWARD, lapse_in(template))


for template in (TABLE, "<p>Lapses of statutes came to {} in the year.</p>"):
    case("0185", (10165, LAPSE), inline=True)(partial(a_roll_forward_as_a_summary, template))


@case("0185", (10165, LAPSE), inline=True)
def a_lapse_outside_the_summary(draft, wrong):
    if not wrong:
        in_text_block(draft, SUMMARY, lambda draft: "<p>Several audits are open.</p>")
    in_text_block(draft, SUMMARY if wrong else "IncomeTaxDisclosureTextBlock", lapse_in(TABLE))


@case("0201", (10701, "ex:PrivateCompanyStake"))
def a_concept_for_private_companies(draft, wrong):
    draft.fact("ex:PrivateCompanyStake" if wrong else "ex:UnlistedStake", 5)


@case("0215", (10742, "ex:GoodWill"))
def an_extension_named_like_a_standard_concept(draft, wrong):
    draft.fact("ex:GoodWill" if wrong else "ex:GoodwillOfVentures", 5)
