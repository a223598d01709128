from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.relation import Relation, added
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.years import is_since
from auditflow.rules.kit import Conditions, compare
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import Fact, gaap

RULE = dqc_rule(
    "0207",
    "Subtotals in a schedule of investments",
    kind="bound",
    idle="no subtotal of investments at fair value is broken down further",
)

_FAIR_VALUE = "us-gaap:InvestmentOwnedAtFairValue"
_UNCONSOLIDATED = "us-gaap:InvestmentCompanyNonconsolidatedSubsidiaryAxis"


class _Subtotal(NamedTuple):
    number: int
    axis: str
    is_netted: bool = False  # negative parts are taken off first, from the 2026 taxonomy

    def subjects(self, env: Environment) -> list[list[Fact]]:
        """The numbers of each member of the axis, whatever else they are on."""
        axis = gaap(self.axis)
        others = {_UNCONSOLIDATED, *(["dei:LegalEntityAxis"] if is_since(env, 2026) else [])}
        facts = (f for f in env.numbers_of(_FAIR_VALUE) if others.isdisjoint(f.axes))
        groups = grouped_by(facts, lambda f: (f.member(axis), f.period, f.unit, f.entity))
        return [group for (member, *_), group in groups.items() if member]

    def test(self, env: Environment, facts: list[Fact]) -> Conditions:
        if not (parts := [fact for fact in facts if len(fact.dimensions) > 1]):
            return
        largest = max(parts, key=lambda fact: fact.amount)
        is_netted = self.is_netted and is_since(env, 2026)
        offsets = [f for f in parts if is_netted and f.amount < 0 and f != largest]
        for total in (fact for fact in facts if len(fact.dimensions) == 1):
            yield compare(
                Relation("identity", total, ">=", added([largest, *offsets])),
                "{reported} for all of {member:label}, which is less than the {part} for its part "
                "on {narrower}. If the first is not that whole subtotal, add the members that it "
                "is limited to; otherwise correct one of the values.",
                member=total.dimensions[0][1],
                part=largest,
                narrower=", ".join(
                    quoted(env, pair[1])
                    for pair in largest.dimensions
                    if pair != total.dimensions[0]
                ),
            )


RULE.table(
    """The fair value of all investments of one industry, type, affiliation, issuer or region must
    be at least that of any part of them that has further dimensions. The holdings of unconsolidated
    subsidiaries are left out. From the 2026 taxonomy, so are those of other legal entities, and an
    affiliation's negative parts are netted off. Applies from the 2023 taxonomy.""",
    _Subtotal(10722, "EquitySecuritiesByIndustryAxis"),
    _Subtotal(10723, "InvestmentTypeAxis"),
    _Subtotal(10724, "InvestmentIssuerAffiliationAxis", is_netted=True),
    _Subtotal(10725, "InvestmentIssuerNameAxis"),
    _Subtotal(10726, "srt:StatementGeographicalAxis"),
    since=2023,
)
