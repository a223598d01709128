from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.plans import PLAN_FORMS, PLANS, may_be_a_plan
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0248",
    "An 11-K's cover names its plan",
    kind="structure",
    idle="the filing is not an 11-K, or the taxonomy is older than 2024",
)


@RULE.assertion(10960, forms=PLAN_FORMS, since=2024)
def cover_has_a_plan(env: Environment) -> Conditions:
    """An 11-K must tag both its document type and its amendment flag with a member of the legal
    entity axis, and no other. Applies from the 2024 taxonomy."""
    if may_be_a_plan(env):
        missing = [
            name
            for name in ("dei:DocumentType", "dei:AmendmentFlag")
            if all(fact.axes != (PLANS,) for fact in env.facts_of(name))
        ]
        yield require(
            not missing,
            missing[0] if missing else None,
            "The cover of this {form} does not say which plan it is for. Tag {missing} with the "
            "plan's member on {plans:concept}, as well as with no member.",
            form=env.form,
            missing=" and ".join(missing),
            plans=PLANS,
        )
