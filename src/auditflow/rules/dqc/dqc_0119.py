from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.exclusions import Excludes
from auditflow.rules.dqc.names import BEFORE_INVESTEES, INVESTEES, PRETAX_INCOME
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0119",
    "Income before equity method investments",
    kind="structure",
    idle="the filing does not report income before tax and equity method investments",
    relies_on=("calculations",),
)

_SHARES = f"{INVESTEES} {INVESTEES}NetOfDividendsOrDistributions"
_ANY_SHARE = concepts(f"{_SHARES} IncomeLossFromAffordableHousingProjectsEquityMethodInvestments")


@RULE.assertion(9576)
def there_are_investees(env: Environment) -> Conditions:
    """Income before tax and equity method investments may be reported without dimensions only by a
    filing that also reports income from such investments."""
    has_investees = any(map(env.facts_of, _ANY_SHARE))
    for fact in env.facts_of(BEFORE_INVESTEES, ()):
        yield require(
            has_investees,
            fact,
            "{reported} with the concept for income before tax and equity method investments, but "
            f"the filing has no income from such investments. Tag it as {PRETAX_INCOME}.",
        )


RULE.table(
    "Their income must not add into it.",
    Excludes(
        9577,
        BEFORE_INVESTEES,
        _SHARES,
        f"which is before equity method investments. Tag the total as {PRETAX_INCOME}.",
        only_first=True,
    ),
)
