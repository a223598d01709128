"""Executives' pay and their trading arrangements."""

from functools import partial

from support.dqc_cases import case
from support.dqc_cases.cover import FORM, flag, restate
from support.draft import YEAR

ADOPTED, TERMINATED = "ecd:Rule10b51ArrAdoptedFlag", "ecd:Rule10b51ArrTrmntdFlag"
FLAGS = (ADOPTED, TERMINATED, "ecd:NonRule10b51ArrAdoptedFlag", "ecd:NonRule10b51ArrTrmntdFlag")
ADOPTION, TERMINATION = "ecd:TrdArrAdoptionDate", "ecd:TrdArrTerminationDate"
ANN, BOB = ({"ecd:IndividualAxis": f"ex:{name}Member"} for name in ("Ann", "Bob"))
ADJUSTMENTS, CATEGORIES = "ecd:AdjToCompAxis", "ecd:ExecutiveCategoryAxis"


@case("0170", (10103, FORM))
def no_word_of_trading(draft, wrong):
    if not wrong:
        flag(draft, "NoInsiderTradingFlag")


@case("0170", (10103, ADOPTED))
def three_flags_of_four(draft, wrong):
    for name in FLAGS[: 3 if wrong else 4]:
        draft.text(name, "false")


def a_flag_without_its_date(name, day, draft, wrong):
    draft.text(name, "true", dims=ANN)
    if not wrong:
        draft.text(day, "2025-11-03", dims=ANN)


def a_date_without_its_flag(name, day, draft, wrong):
    for person in (ANN, BOB):
        draft.text(name, "false" if wrong and person is BOB else "true", dims=person)
        draft.text(day, "2025-11-03", dims=person)


for number, name, day in ((10129, TERMINATED, TERMINATION), (10131, ADOPTED, ADOPTION)):
    case("0170", (number, name))(partial(a_flag_without_its_date, name, day))
    case("0170", (number, day))(partial(a_date_without_its_flag, name, day))


@case("0170", (10131, ADOPTION))
def a_terminated_arrangement_was_once_adopted(draft, wrong):
    restate(draft, FORM, "10-Q")
    draft.text(ADOPTION, "2024-03-01", dims=ANN)
    if not wrong:
        draft.text(TERMINATED, "true", dims=ANN)
        draft.text(TERMINATION, "2025-11-03", dims=ANN)


def a_deduction_tagged_as_positive(category, total, paid, draft, wrong):
    restate(draft, FORM, "DEF 14A")
    members = {"ex:AwardsMember": ["ex:VestedMember"], "ex:PensionMember": []}
    axes = {ADJUSTMENTS: members, CATEGORIES: [category]}
    draft.cube("Pay", ["ecd:AdjToCompAmt"], axes, domains={ADJUSTMENTS: "ecd:AllAdjToCompMember"})
    for member, amount in (("Awards", 500), ("Vested", 200), ("Pension", 80 if wrong else -80)):
        dims = {ADJUSTMENTS: f"ex:{member}Member", CATEGORIES: category}
        draft.fact("ecd:AdjToCompAmt", amount, YEAR, dims)
    draft.fact(total, 1000, YEAR)
    draft.fact(paid, 1422, YEAR)


for number, *row in (
    (10132, "ecd:PeoMember", "ecd:PeoTotalCompAmt", "ecd:PeoActuallyPaidCompAmt"),
    (
        10133,
        "ecd:NonPeoNeoMember",
        "ecd:NonPeoNeoAvgTotalCompAmt",
        "ecd:NonPeoNeoAvgCompActuallyPaidAmt",
    ),
):
    case("0177", (number, row[-1]))(partial(a_deduction_tagged_as_positive, *row))


@case("0188", (10183, ADJUSTMENTS))
def only_extension_members(draft, wrong):
    for member in ("ex:PerksMember", "ex:AwardsMember" if wrong else "ecd:EqtyAwrdsAdjsMember"):
        draft.fact("ecd:AdjToCompAmt", 5, YEAR, {ADJUSTMENTS: member})


@case("0191", (10618, "ecd:PeoTotalCompAmt"))
def the_chief_as_another_officer(draft, wrong):
    restate(draft, FORM, "DEF 14A")
    member = "ecd:NonPeoNeoMember" if wrong else "ecd:PeoMember"
    draft.fact("ecd:PeoTotalCompAmt", 1000, YEAR, {CATEGORIES: member})
