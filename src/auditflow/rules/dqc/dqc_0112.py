from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit.shapes import Needs

RULE = dqc_rule(
    "0112",
    "An acquisition's terms without its member",
    kind="structure",
    idle="the filing gives no terms of a business combination",
)

RULE.table(
    """What describes a single business combination, such as the name, the date, the share acquired
    or the range of contingent consideration, must be on the business acquisition axis.""",
    Needs(
        9561,
        data("0112")["of_one_acquisition"],
        "BusinessAcquisitionAxis",
        "It describes one business combination: add that axis, with a member for the acquiree.",
    ),
)
