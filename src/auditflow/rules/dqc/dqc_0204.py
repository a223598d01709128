from collections.abc import Callable

from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.years import is_since
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import Barred, Pairing
from auditflow.xbrl.values import DOMAIN_MEMBER, Fact, concepts

RULE = dqc_rule(
    "0204",
    "Tangible and intangible assets on each other's axes",
    kind="structure",
    idle="no fact is on a type of property or a class of finite-lived intangibles",
)

_PROPERTY, _FINITE, _INDEFINITE = concepts(
    """PropertyPlantAndEquipmentByTypeAxis FiniteLivedIntangibleAssetsByMajorClassAxis
    IndefiniteLivedIntangibleAssetsByMajorClassAxis"""
)
_INTANGIBLE = ConceptList(
    Under(
        """FiniteLivedIntangibleAssetsMajorClassNameDomain
        IndefiniteLivedIntangibleAssetsMajorClassNameDomain""",
        arcrole=DOMAIN_MEMBER,
    )
)
_TANGIBLE = ConceptList(Under("PropertyPlantAndEquipmentTypeDomain", arcrole=DOMAIN_MEMBER))
_SOFTWARE = concepts("SoftwareDevelopmentMember SoftwareAndSoftwareDevelopmentCostsMember")
_SOFTWARE_FROM_2026 = _SOFTWARE + concepts(
    """SoftwareInDevelopmentMember SoftwareInternallyDevelopedAndPurchasedMember
    SoftwarePurchasedMember"""
)


def _is_no_amount_or_life(env: Environment, fact: Fact) -> bool:
    types = env.filing.dts.concepts[fact.concept].types
    return not env.is_monetary(fact.concept) and types[:1] != ("durationItemType",)


RULE.table(
    """The amounts and useful lives of FASB's note on intangible assets, and capitalized software,
    must not be tagged with the axis for types of property, plant and equipment.""",
    Pairing(
        10704,
        ConceptList(Under("IntangibleAssetsDisclosureTextBlock")),
        _PROPERTY,
        None,
        "its concept is for intangible assets, and that member is on the axis for types of "
        f"property. Put the member on {_FINITE} or {_INDEFINITE}, or use a concept for property, "
        "such as us-gaap:PropertyPlantAndEquipmentGross.",
        _is_no_amount_or_life,
        nils=True,
    ),
    Barred(
        10707,
        "CapitalizedComputerSoftwareGross",
        _PROPERTY,
        "its concept already says what the asset is. Keep the member and tag it as "
        "us-gaap:PropertyPlantAndEquipmentGross, or remove the member.",
    ),
)


def _on(axis: str) -> Callable[[Environment], list[Fact]]:
    return lambda env: list(env.facts_on(axis))


@RULE.assertion(10705, each=_on(_FINITE))
def no_tangible_member(env: Environment, fact: Fact) -> Conditions:
    """FASB's types of property must not be on the axis of finite-lived intangibles. Software and
    amounts of zero are excused."""
    member = fact.member(_FINITE) or ""
    software = _SOFTWARE_FROM_2026 if is_since(env, 2026) else _SOFTWARE
    path = None if fact.value == 0 or member in software else _TANGIBLE.path(env, member)
    condition = require(
        path is None,
        fact,
        "{reported} on {member:concept}, which is a tangible asset, but on the axis for intangible "
        "ones. Put the member on {right:concept}, or use a member for an intangible asset.",
        member=member,
        right=_PROPERTY,
    )
    yield condition.at(axis=_FINITE).citing(path or ())


@RULE.assertion(10706, each=_on(_PROPERTY))
def no_intangible_member(env: Environment, fact: Fact) -> Conditions:
    """Nor must its classes of intangibles be on the axis of property. From the 2026 taxonomy, the
    members for developed and purchased software are excused."""
    member = fact.member(_PROPERTY) or ""
    is_software = is_since(env, 2026) and member in _SOFTWARE_FROM_2026
    path = None if is_software else _INTANGIBLE.path(env, member)
    condition = require(
        path is None,
        fact,
        "{reported} on {member:concept}, which is an intangible asset, but on the axis for types "
        "of property. Put the member on {right}, or use a member for property{example}.",
        member=member,
        right=_INDEFINITE if path and "Indefinite" in path[0].source else _FINITE,
        example=f", such as {_SOFTWARE[1]}" * ("Software" in member),
    )
    yield condition.at(axis=_PROPERTY).citing(path or ())
