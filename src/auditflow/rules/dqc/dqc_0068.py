from auditflow.environment.lists import ConceptList, InRole
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import ASSET_CATEGORIES, GEOGRAPHY, SPONSOR_LOCATION
from auditflow.rules.kit.shapes import Unfit

RULE = dqc_rule(
    "0068",
    "Retirement benefits on the geographical axis",
    kind="structure",
    idle="no fact is on the geographical axis",
)

_BENEFITS = ConceptList(
    InRole(
        "http://fasb.org/us-gaap/role/disclosure/CompensationRelatedCostsRetirementBenefits",
        "lines",
    )
)

RULE.table(
    """A line of FASB's disclosure of retirement benefits must not be tagged with the geographical
    axis.""",
    Unfit(
        7641,
        GEOGRAPHY,
        _BENEFITS.has,
        f"retirement benefits do not take that axis. Give a plan's location on {SPONSOR_LOCATION}. "
        f"For where its assets are, use one member of {ASSET_CATEGORIES} that says both the kind "
        "and the place, such as us-gaap:DefinedBenefitPlanEquitySecuritiesUsMember.",
    ),
)
