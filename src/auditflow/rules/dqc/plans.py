"""An employee benefit plan's report, Form 11-K, and FASB's taxonomy for it."""

from auditflow.environment import Environment
from auditflow.environment.cover import imported_version
from auditflow.rules.kit import only

PREFIX = "us-gaap-ebp"
PLAN_FORMS = only("11-K|11-K/A|11-KT")
PLANS = "dei:LegalEntityAxis"  # each plan is a member of it


def plan(name: str) -> str:
    """Nearly every name in that taxonomy begins alike."""
    return f"{PREFIX}:EmployeeBenefitPlan{name}"


def imports_plan_taxonomy(env: Environment) -> bool:
    return imported_version(env, PREFIX) is not None


def may_be_a_plan(env: Environment) -> bool:
    """Where the cover names no form, only that taxonomy suggests an 11-K."""
    return PLAN_FORMS.admits(env.form) if env.form else imports_plan_taxonomy(env)
