from functools import partial

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, Term, added
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.totals import NO_LINES, WRONG_TOTAL, current_totals, usual_precision
from auditflow.rules.kit import Condition, Conditions, compare, skip
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Fact

RULE = dqc_rule(
    "0126",
    "Calculation check without dimensions",
    kind="sum",
    idle="no face statement without a table has a total to check",
    relies_on=("statements", "calculations", "period"),
)

_COMPROMISED = "us-gaap:LiabilitiesSubjectToCompromise"
_CHAPTER_11 = "us-gaap:ReorganizationUnderChapter11OfUSBankruptcyCodeDisclosureTextBlock"


@RULE.assertion(9590)
def totals_foot(env: Environment) -> Conditions:
    """On a face statement without a table, each total of the current period must equal the weighted
    sum of its calculation children, to within one unit of the statement's precision for each child
    and one more."""
    for statement in (each for each in env.statements if each.is_statement):
        role = statement.role
        if reason := _why_left_out(env, statement):
            yield skip(None, reason).at(role)
            continue
        totals = {c: env.numbers_of(c, dimensions=()) for c in env.graph.sources(CALCULATION, role)}
        precision = usual_precision(fact for facts in totals.values() for fact in facts)
        yield from current_totals(env, role, totals, precision, partial(_foot, env, role))


@RULE.on_request(9590)
def any_total(env: Environment, fact: Fact) -> Conditions:
    roles = {arc.role for arc in env.graph.children(CALCULATION, fact.concept)}
    return (_foot(env, role, fact) for role, _ in env.statements if role in roles)


def _why_left_out(env: Environment, statement: Statement) -> str | None:
    if not statement.must_add_up(env.taxonomy.year):
        return "the rule leaves out parentheticals, equity statements and schedules"
    if not env.graph.network(PRESENTATION, statement.role):
        return "the statement has no presentation"
    if not env.graph.network(CALCULATION, statement.role):
        return "the filer gives no calculation for the statement"
    if any(cube.role == statement.role for cube in env.face_cubes):
        return "the statement has a table, so its sums belong to rule 0118"
    return None


def _foot(env: Environment, role: str, total: Fact) -> Condition:
    arcs, terms = env.graph.children(CALCULATION, total.concept, role), list[Term]()
    for arc in arcs:
        facts = env.aligned(total, arc.target)
        # Only conflicting duplicates give several at one precision, and the verdict adds them.
        terms += added([f for f in facts if f.decimals == total.decimals] or facts[:1], arc.weight)
    if not terms:
        return skip(total, NO_LINES).at(role)
    relation = Relation("calculation", total, "=", tuple(terms), total.decimals, len(terms) + 1)
    condition = compare(relation, WRONG_TOTAL).at(role)
    return condition.unless(
        env.facts_of(_CHAPTER_11) and any(arc.target == _COMPROMISED for arc in arcs),
        "the total includes liabilities subject to compromise under Chapter 11",
    )
