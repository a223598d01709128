from itertools import product

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions
from auditflow.rules.kit.shapes import NIL_NOTE, equal, or_zero

RULE = dqc_rule(
    "0114",
    "Net assets acquired, with and without goodwill",
    kind="sum",
    idle="no acquisition has goodwill, and net assets both with it and without",
)

_ACQUIRED = "us-gaap:BusinessCombinationRecognizedIdentifiableAssetsAcquired"
_LINES = (f"{_ACQUIRED}AndLiabilitiesAssumedNet", "us-gaap:Goodwill")


@RULE.assertion(9563)
def net_assets_and_goodwill(env: Environment) -> Conditions:
    """For each member of the business acquisition axis, the net assets acquired with goodwill must
    equal the identifiable net assets plus goodwill, within two units of the coarsest precision. A
    nil total counts as zero."""
    for total in env.facts_of(f"{_ACQUIRED}GoodwillAndLiabilitiesAssumedNet"):
        # Without the axis, goodwill is the balance sheet's.
        if total.member("us-gaap:BusinessAcquisitionAxis"):
            for lines in product(*(env.aligned(total, line) for line in _LINES)):
                decimals = min(5, coarsest(total, *lines))
                relation = Relation("identity", or_zero(total), "=", added(lines), decimals, 2)
                condition = equal(env, relation)
                condition.text += NIL_NOTE * total.is_nil
                yield condition
