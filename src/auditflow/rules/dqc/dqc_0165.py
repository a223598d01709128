from auditflow.environment import Environment
from auditflow.environment.enumerations import enumerated
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.locations import context
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import without_axes

RULE = dqc_rule(
    "0165",
    "Useful life of leasehold improvements",
    kind="structure",
    idle="no enumeration describes the useful life of leasehold improvements",
)

_LIFE = "us-gaap:PropertyPlantAndEquipmentUsefulLife"
_DESCRIPTION = f"{_LIFE}DescriptionOfTermExtensibleEnumeration"
_IMPROVEMENTS = "us-gaap:PropertyPlantAndEquipmentByTypeAxis", "us-gaap:LeaseholdImprovementsMember"


@RULE.assertion(10091)
def lease_term_or_years(env: Environment) -> Conditions:
    """Leasehold improvements whose useful life is said to be the term of the lease must not also
    have a life in years, or a range of them, at the same date."""
    described = [fact for fact in env.facts_of(_DESCRIPTION) if _IMPROVEMENTS in fact.dimensions]
    lives = grouped_by(
        env.facts_of(_LIFE) if described else (),
        lambda f: context(f._replace(dimensions=without_axes(f.dimensions, "srt:RangeAxis"))),
    )
    for fact in described:
        given = lives.get(context(fact), [])
        yield require(
            not given or enumerated(env, fact) != ["us-gaap:UsefulLifeTermOfLeaseMember"],
            fact,
            "The useful life of leasehold improvements is said to be the term of the lease, but "
            "{life:label} gives it a length too. Remove one of the two, or, if the life is the "
            "shorter of them, give {description} the value "
            "us-gaap:UsefulLifeShorterOfTermOfLeaseOrAssetUtilityMember.",
            life=_LIFE,
            description=_DESCRIPTION,
        ).citing(related=given)
