from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.holdings import IDENTIFIER, identifier
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0217",
    "A derivative identified as an investment",
    kind="structure",
    idle="no derivative asset or liability has a notional amount, or the taxonomy is before 2023",
)

_NOTIONALS = concepts("DerivativeAssetNotionalAmount DerivativeLiabilityNotionalAmount")
_AXES = [
    f"us-gaap:Open{kind}ContractIdentifierAxis"
    for kind in ("Option", "Futures", "ForwardForeignCurrency", "Swap")
]


@RULE.assertion(10745, since=2023)
def on_a_contract_axis(env: Environment) -> Conditions:
    """The notional amount of a derivative asset or liability must not have the investment
    identifier as its only axis: each kind of contract has an identifier axis of its own. Applies
    from the 2023 taxonomy."""
    for concept in filter(env.facts_of, _NOTIONALS):
        yield require(True, concept)  # once, however many facts it has
        for fact in (fact for fact in env.facts_of(concept) if fact.axes == (IDENTIFIER,)):
            yield fail(
                fact,
                '{reported} for "{holding}" on {axis}, which is not for derivatives. Identify the '
                "contract on {axes}.",
                holding=identifier(fact),
                axis=IDENTIFIER,
                axes=" or ".join(_AXES),
            ).at(axis=IDENTIFIER)
