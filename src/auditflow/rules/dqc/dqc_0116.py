from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit.shapes import Barred, Needs

RULE = dqc_rule(
    "0116",
    "Asset acquisitions and business combinations mixed",
    kind="structure",
    idle="the filing has no concept of an asset acquisition or a business combination",
)

_LISTS = data("0116")
_TERMS = """AssetAcquisitionDateOfAcquisitionAgreement AssetAcquisitionEffectiveDateOfAcquisition
    AssetAcquisitionPriceOfAcquisitionExpected AssetAcquisitionIndemnificationAssetAmount"""

RULE.table(
    """The dates, expected price and indemnification of an asset acquisition must be on the asset
    acquisition axis. Goodwill and the concepts of a business combination must not be on that axis,
    nor those of an asset acquisition on the business acquisition axis.""",
    Needs(
        9573,
        _TERMS,
        "AssetAcquisitionAxis",
        "It describes one acquisition of assets: add that axis, with a member for the acquisition.",
    ),
    Barred(
        9726,
        f"{_LISTS['of_businesses']} {data('0112')['of_one_acquisition']}",
        "AssetAcquisitionAxis",
        "its concept is for a business combination. If {member:label} is one, move the member to "
        "us-gaap:BusinessAcquisitionAxis. If not, use a concept for assets acquired, such as "
        "us-gaap:AssetAcquisitionConsiderationTransferred, or an extension.",
    ),
    Barred(
        9727,
        f"{_LISTS['of_assets']} {_TERMS}",
        "BusinessAcquisitionAxis",
        "its concept is for an acquisition of assets. If {member:label} is one, move the member to "
        "us-gaap:AssetAcquisitionAxis. If not, use a concept for a business combination, such as "
        "us-gaap:BusinessCombinationConsiderationTransferred1 for the price.",
    ),
)
