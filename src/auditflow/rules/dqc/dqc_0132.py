import re

from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import local_name

RULE = dqc_rule(
    "0132",
    "Extension for operating lease amortization",
    kind="structure",
    idle="no extension concept is named for a right-of-use asset",
)

_NEEDED = [re.compile(words) for words in ("operating", "lease", "expense|amortiz|depreci")]
_SOMETHING_ELSE = re.compile(
    "abandonment|accelerated|accretion|accumulated|credit|disposal|excluding|financ|impairment"
    "|income|increasedecrease|liabilit|propertyplantandequipment|reduction|relatedparty"
    "|remeasurement|rent|restructuring|reversa|writeoff"
)


@RULE.assertion(9730)
def amortization_is_standard(env: Environment) -> Conditions:
    """No extension concept may stand for the amortization of an operating lease's right-of-use
    asset, which has a standard concept. One does if it is a debit for a period and its name says
    so, with no word such as impairment, finance or accretion to make it something else."""
    for concept in env.filing.dts.concepts.values():
        if concept.standard or "rightofuseasset" not in (name := local_name(concept.name).lower()):
            continue
        is_amortization = (
            (concept.period_type, concept.balance) == ("duration", "debit")
            and all(words.search(name) for words in _NEEDED)
            and not _SOMETHING_ELSE.search(name)
        )
        yield require(
            not is_amortization,
            concept.name,
            "{subject:concept} is an extension for the amortization of an operating lease asset. "
            "Use us-gaap:OperatingLeaseRightOfUseAssetAmortizationExpense, and remove the "
            "extension from the schema.",
        )
