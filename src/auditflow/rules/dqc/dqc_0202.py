from datetime import date

from auditflow.environment import Environment
from auditflow.environment.cover import is_transition_report, stated_end
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, only, require

RULE = dqc_rule(
    "0202",
    "Cybersecurity disclosures",
    kind="structure",
    idle="the filing is not an annual report for a year that ends on or after 2024-12-15",
)


@RULE.assertion(10702, since=2024, forms=only("10-K|20-F"))
def cybersecurity_is_tagged(env: Environment) -> Conditions:
    """A 10-K or 20-F for a year that ends on or after 2024-12-15 must tag some concept of the SEC's
    cybersecurity taxonomy, unless it is a transition report."""
    if stated_end(env) >= date(2024, 12, 15):
        yield require(
            any(env.facts_of(name) for name in env.filing.dts.concepts if name.startswith("cyd:")),
            env.cover_fact("DocumentType"),
            "The {form} tags nothing on cybersecurity. Tag Item {item} with the SEC's cyd "
            "taxonomy, beginning with {first}.",
            form=env.form,
            item="1C" if env.form == "10-K" else "16K",
            first="cyd:CybersecurityRiskManagementProcessesForAssessingIdentifyingAndManaging"
            "ThreatsTextBlock",
        ).unless(is_transition_report(env), "the rule leaves out transition reports")
