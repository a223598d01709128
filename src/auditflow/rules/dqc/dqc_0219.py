from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, concepts

RULE = dqc_rule(
    "0219",
    "An extension for other assets less liabilities",
    kind="structure",
    idle="no calculation of net assets adds up investments, or the taxonomy is older than 2023",
)

_NET_ASSETS, _INVESTMENTS, _REST = concepts(
    "AssetsNet InvestmentOwnedAtFairValue NonInvestmentAssetsLessNonInvestmentLiabilities"
)


@RULE.assertion(10747, since=2023)
def rest_of_net_assets(env: Environment) -> Conditions:
    """Where net assets are calculated from investments at fair value and an extension with a
    negative value, that line should be FASB's concept for other assets less liabilities. A filing
    that reports that concept is excused. Applies from the 2023 taxonomy."""
    for arc in env.graph.parents(CALCULATION, _INVESTMENTS):
        if arc.source != _NET_ASSETS:
            continue
        yield require(True, _NET_ASSETS).at(arc.role)
        lines = () if env.facts_of(_REST) else env.graph.children(CALCULATION, arc.source, arc.role)
        for line in (line for line in lines if not env.is_standard(line.target)):
            for fact in env.numbers_of(line.target):
                if env.aligned(fact, _NET_ASSETS) and env.aligned(fact, _INVESTMENTS):
                    yield require(
                        fact.amount >= 0,
                        fact,
                        "{reported} with an extension, which takes {investments:label} to "
                        "{net:label}. If it is other assets less liabilities, tag it as "
                        "{right:concept}.",
                        investments=_INVESTMENTS,
                        net=_NET_ASSETS,
                        right=_REST,
                    ).citing([arc, line])
