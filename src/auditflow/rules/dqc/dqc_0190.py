import re
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.paths import declared_for
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.holdings import IDENTIFIER
from auditflow.rules.dqc.plans import (
    PLAN_FORMS,
    PLANS,
    PREFIX,
    imports_plan_taxonomy,
    may_be_a_plan,
    plan,
)
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import Barred
from auditflow.xbrl.values import Fact, local_name

RULE = dqc_rule(
    "0190",
    "Employee benefit plans",
    kind="structure",
    idle="the filing has nothing of a benefit plan's, or the taxonomy is older than 2024",
)

_FAIR, _CONTRACT, _BOTH = "FairValue", "ContractValue", "FairAndContractValue"
_TRUST_AXIS = plan("NonconsolidatedMasterTrustAndPlanInterestInMasterTrustAxis")
_CHANGE_IN_TRUST = plan(
    "ChangeInNetAssetAvailableForBenefitIncreaseDecreaseForChangeInPlanInterestInMasterTrust"
)
_NET_ASSETS = plan("StatementOfNetAssetAvailableForBenefitTable")
_CHANGES = plan("StatementOfChangeInNetAssetAvailableForBenefitTable")
_NOTES = (
    plan("NonparticipantDirectedInvestmentTable"),
    plan("RelatedPartyAndPartyInInterestTransactionsTable"),
    plan("ScheduleOfAllocationAssetAndLiabilityTable"),
)
_PLAN_NAME = re.compile(r"EBP(\w{3,8}|\d\d-?\d{7}-?\d{3})Member", re.ASCII)
_FOR_EACH_PLAN = (
    "DocumentType",
    "AmendmentFlag",
    "AmendmentDescription",
    "DocumentPeriodEndDate",
    "DocumentFiscalYearFocus",
)


def _parts(*measures: str) -> list[str]:
    """The plan's own investments, and its interest in a master trust."""
    kinds = ("ExcludingPlanInterestInMasterTrust", "PlanInterestInMasterTrust")
    return [plan(f"Investment{kind}{measure}") for measure in measures for kind in kinds]


def _in_table(env: Environment, table: str, fact: Fact) -> bool:
    cubes = env.remember_structure(
        ("cubes of table", table), lambda: [cube for cube in env.cubes if cube.table == table]
    )
    return any(cube.holds(fact) for cube in cubes)


@RULE.assertion(10600, since=2024)
def only_in_a_plans_report(env: Environment) -> Conditions:
    """Only an 11-K may import FASB's taxonomy for employee benefit plans."""
    is_imported = imports_plan_taxonomy(env)
    if is_imported and not env.form:
        raise UndecidedError("the filing has no dei:DocumentType to give its form")
    used = _plan_facts(env) if is_imported else []
    yield require(
        not is_imported or PLAN_FORMS.admits(env.form),
        env.cover_fact("DocumentType") if is_imported else None,
        "This {form} imports the taxonomy for employee benefit plans ({prefix}), which is only for "
        "a plan's own report on Form 11-K. "
        + ("Retag {used:concept} with us-gaap's concepts, and remove" if used else "Remove")
        + " the import from the schema, with any links to its concepts.",
        form=env.form,
        prefix=PREFIX,
        used=list(dict.fromkeys(fact.concept for fact in used))[:10],
    )


@RULE.assertion(10601, forms=PLAN_FORMS, since=2024)
def trust_table_has_whole_values(env: Environment) -> Conditions:
    """In an 11-K, the master trust's table must give fair values with the concept for all
    investments, not those for the plan's own or for its interest in the trust."""
    for fact in (fact for part in _parts(_FAIR) for fact in env.facts_of(part)):
        yield require(
            not _in_table(env, plan("MasterTrustTable"), fact),
            fact,
            "{reported} in the master trust's table, but {concept} is for the plan's side. Tag it "
            "there as {right:concept}.",
            concept=fact.concept,
            right=plan(f"Investment{_FAIR}"),
        )


class _Split(NamedTuple):
    number: int
    measure: str
    tables: tuple[str, ...]

    def subjects(self, env: Environment) -> list[Fact]:
        return list(env.facts_of(plan(f"Investment{self.measure}")))

    def test(self, env: Environment, total: Fact) -> Conditions:
        own, in_trust = _parts(self.measure)
        parts = [*env.aligned_facts(total, own), *env.aligned_facts(total, in_trust)]
        for table in (table for table in self.tables if _in_table(env, table, total)):
            yield require(
                any(_in_table(env, table, part) for part in parts),
                total,
                "{reported} in {table:label}, but its concept is the total of the plan's own "
                "investments and its interest in a master trust, and the table has neither. Tag "
                "the plan's own as {own}, and any such interest as {in_trust}.",
                table=table,
                own=own,
                in_trust=in_trust,
            ).at(detail=table)


RULE.table(
    """In the plan's other tables of investments, the concept for all investments at fair value, or
    at contract value, needs one of those two parts beside it.""",
    _Split(10602, _FAIR, (_NET_ASSETS, plan("InvestmentFairValueAndNavTable"), *_NOTES)),
    _Split(
        10603,
        _CONTRACT,
        (_NET_ASSETS, plan("FullyBenefitResponsiveInvestmentContractTable"), *_NOTES),
    ),
    forms=PLAN_FORMS,
    since=2024,
)


@RULE.assertion(10606, forms=PLAN_FORMS, since=2024)
def combined_value_has_a_part(env: Environment) -> Conditions:
    """Investments at fair and contract value together need one of those values beside them."""
    fair, contract = plan(f"Investment{_FAIR}"), plan(f"Investment{_CONTRACT}")
    parts = (fair, contract, *_parts(_FAIR, _CONTRACT))
    for total in env.facts_of(plan(f"Investment{_BOTH}")):
        yield require(
            any(env.aligned_facts(total, part) for part in parts),
            total,
            "{reported} as the sum of investments at fair value and at contract value, but neither "
            "is tagged in that context. Add {fair} and {contract}; or, if there is only one kind, "
            "use its concept instead.",
            fair=fair,
            contract=contract,
        )


@RULE.assertion(10604, forms=PLAN_FORMS, since=2024)
def statements_are_the_plans(env: Environment) -> Conditions:
    """The master trust's axis must not be in the statements of net assets and of their changes."""
    for fact in env.facts_on(_TRUST_AXIS):
        tables = [table for table in (_NET_ASSETS, _CHANGES) if _in_table(env, table, fact)]
        yield require(
            not tables,
            fact,
            "{reported} on {axis} in {tables:label}, which is for the plan's own amounts. Take the "
            "axis out of that table, and give the trust's amounts in {right}.",
            axis=_TRUST_AXIS,
            tables=tables,
            right=plan("MasterTrustTable"),
        ).at(axis=_TRUST_AXIS)


RULE.table(
    """Nor must it be on a concept that includes or leaves out the interest in the trust.""",
    Barred(
        10607,
        " ".join((*_parts(_FAIR, _CONTRACT, _BOTH), _CHANGE_IN_TRUST)),
        _TRUST_AXIS,
        "its concept already says how it relates to the master trust. Remove the member; or, for "
        f"the trust's own amount, use a concept such as {plan(f'Investment{_FAIR}')}.",
    ),
    forms=PLAN_FORMS,
    since=2024,
)


@RULE.assertion(10612, forms=PLAN_FORMS, since=2024)
def holdings_have_no_other_axes(env: Environment) -> Conditions:
    """A fact with an investment identifier and no plan must not have two more axes."""
    for fact in env.facts_on(IDENTIFIER) if may_be_a_plan(env) else ():
        if PLANS not in fact.axes:
            yield require(
                len(fact.dimensions) <= 2,
                fact,
                "{reported} for one holding, but also on {axes:concept}. Keep only {identifier} "
                "and the plan on {plans}, and give the holding's attributes as enumerations, such "
                "as {example}.",
                axes=[axis for axis in fact.axes if axis != IDENTIFIER],
                identifier=IDENTIFIER,
                plans=PLANS,
                example=plan("InvestmentTypeExtensibleEnumeration"),
            )


@RULE.assertion(10613, forms=PLAN_FORMS, since=2024)
def unallocated_is_not_directed(env: Environment) -> Conditions:
    """No amount can be both unallocated and directed by participants."""
    unallocated, directed = plan("UnallocatedMember"), plan("ParticipantDirectedMember")
    for fact in env.facts_on(allocation := plan("AllocationStatusAxis")):
        if fact.member(allocation) == unallocated:
            yield require(
                fact.member(plan("ParticipantDirectedStatusAxis")) != directed,
                fact,
                "{reported} on both {members:label}, but no participant directs what is not yet "
                "allocated. Change one of them, to {allocated} or to {undirected}.",
                members=[unallocated, directed],
                allocated=plan("AllocatedMember"),
                undirected=plan("NonparticipantDirectedMember"),
            )


@RULE.assertion(10616, forms=PLAN_FORMS, since=2024)
def facts_name_their_plan(env: Environment) -> Conditions:
    """Every fact of that taxonomy must name its plan on the legal entity axis."""
    if facts := _plan_facts(env):
        loose = [fact for fact in facts if PLANS not in fact.axes]
        yield require(
            not loose,
            (loose or facts)[0],
            "{reported} for no plan{more}. Give every fact the plan's member on {plans:concept}, "
            "even if the report has only one plan.",
            more=f", as are {len(loose) - 1:,} more of the plan's facts" * (len(loose) > 1),
            plans=PLANS,
        ).citing(related=loose[1:10])


@RULE.assertion(10617, forms=PLAN_FORMS, since=2024)
def plans_are_named_by_number(env: Environment) -> Conditions:
    """A plan's member must be named as in `EBP001Member`: by 3 to 8 letters and digits, or by the
    employer's number and the plan's."""
    members = declared_for(env.graph, PLANS) if may_be_a_plan(env) else {}
    for member, path in members.items():
        if member != "dei:EntityDomain":
            yield require(
                _PLAN_NAME.fullmatch(local_name(member)),
                member,
                "{subject:concept} is on {plans}, where each member is a plan. Name it EBP, then "
                "the plan's number, then Member, as in EBP001Member. A plan with no number may "
                "have 3 to 8 letters instead. Its label can stay.",
                plans=PLANS,
            ).citing(path)


@RULE.assertion(10619, forms=PLAN_FORMS, since=2024)
def cover_is_tagged_for_the_plan(env: Environment) -> Conditions:
    """Where the cover gives the form, the period's end, the fiscal year or an amendment with no
    dimension, it must give them for a plan too. All of these apply from the 2024 taxonomy."""
    for name in _FOR_EACH_PLAN if may_be_a_plan(env) else ():
        for fact in env.facts_of(f"dei:{name}", ())[:1]:
            yield require(
                any(PLANS in other.axes for other in env.facts_of(fact.concept)),
                fact,
                "{subject:concept} is tagged only for the filing as a whole. Tag it a second time, "
                "with the plan's member on {plans:concept}.",
                plans=PLANS,
            )


def _plan_facts(env: Environment) -> list[Fact]:
    return [fact for fact in env.facts if fact.concept.startswith(f"{PREFIX}:")]
