from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR

BUSINESS = {"BusinessAcquisitionAxis": "ex:TargetMember"}
ASSETS = {"AssetAcquisitionAxis": "ex:TargetMember"}
PRICE = "BusinessCombinationConsiderationTransferred1"
GROSS, NET = "PaymentsToAcquireBusinessesGross", "PaymentsToAcquireBusinessesNetOfCashAcquired"
ACQUIRED = "BusinessCombinationRecognizedIdentifiableAssetsAcquired"
WITH_GOODWILL = f"{ACQUIRED}GoodwillAndLiabilitiesAssumedNet"


@case("0110", (9559, PRICE))
def the_total_price_is_for_the_whole_period(draft, wrong):
    draft.fact(PRICE, 500, "2025-01-22/2025-12-31" if wrong else "2025-01-21/2025-12-31")
    draft.fact(PRICE, 500, "2025-03-01/2025-03-01", BUSINESS)


def on_the_right_axis(concept, period, wrong_axis, right_axis, draft, wrong):
    draft.fact(concept, 500, period, wrong_axis if wrong else right_axis)


for rule, number, *row in (
    (
        "0112",
        9561,
        "BusinessAcquisitionEquityInterestIssuedOrIssuableValueAssigned",
        NOW,
        {},
        BUSINESS,
    ),
    ("0116", 9573, "AssetAcquisitionIndemnificationAssetAmount", NOW, {}, ASSETS),
    ("0116", 9726, "Goodwill", NOW, ASSETS, BUSINESS),
    ("0116", 9727, "AssetAcquisitionConsiderationTransferred", YEAR, BUSINESS, ASSETS),
):
    case(rule, (number, row[0]))(partial(on_the_right_axis, *row))


@case("0113", (9562, GROSS))
def the_gross_payment_covers_the_net(draft, wrong):
    draft.fact(GROSS, 5000, YEAR, decimals=-3)
    draft.fact(NET, 5600 if wrong else 5400, YEAR)
    draft.fact(NET, 700, LAST_YEAR)


def acquire(draft, total, period=NOW, dims=BUSINESS, goodwill=50):
    draft.fact(f"{ACQUIRED}AndLiabilitiesAssumedNet", 100, period, dims)
    draft.fact("Goodwill", goodwill, period, dims)
    draft.fact(WITH_GOODWILL, total, period, dims)


@case("0114", (9563, WITH_GOODWILL))
def net_assets_and_goodwill_add_up(draft, wrong):
    acquire(draft, 153 if wrong else 152)
    acquire(draft, 900, dims={})
    acquire(draft, 900, BEFORE, goodwill=None)


@case("0114", (9563, WITH_GOODWILL))
def a_nil_total_is_zero(draft, wrong):
    acquire(draft, None if wrong else 150)
