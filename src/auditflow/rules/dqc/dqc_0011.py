from auditflow.environment import Environment
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.names import EQUITY_COMPONENTS, TOTAL_EQUITY
from auditflow.rules.kit import Conditions
from auditflow.rules.kit.shapes import Equivalent
from auditflow.xbrl.values import gaap

RULE = dqc_rule(
    "0011",
    "Equity lines and equity components",
    kind="sum",
    idle="no line of equity is also given as a component of total equity",
)


@RULE.assertion()
def line_equals_component(env: Environment) -> Conditions:
    """A line of equity, such as retained earnings or treasury stock, must equal total equity on the
    matching member of the equity components axis, to within two units of precision. Net income must
    equal profit or loss on retained earnings and on the parent."""
    for number, row in data("0011").items():
        concept, line = gaap(row["concept"]), gaap(row.get("line", TOTAL_EQUITY))
        pair = Equivalent(
            concept, line, EQUITY_COMPONENTS, gaap(row["member"]), row.get("weight", 1)
        )
        for fact in env.numbers_of(concept, dimensions=()):
            for twin in pair.twins(env, fact):
                if not twin.is_nil:
                    yield pair.compare(fact, twin).numbered(number)
