from collections import Counter
from functools import partial

from auditflow.environment import Environment
from auditflow.environment.members import member_sum
from auditflow.environment.relation import Relation, Term, added
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import CONTRACT_REVENUE, SEGMENTS
from auditflow.rules.dqc.totals import NO_LINES, WRONG_TOTAL, current_totals, usual_precision
from auditflow.rules.kit import Condition, Conditions, compare, skip
from auditflow.rules.wording import quoted
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Fact

RULE = dqc_rule(
    "0118",
    "Calculation check on statements with a table",
    kind="sum",
    idle="no face statement with a table has a total to check",
    relies_on=("statements", "calculations", "face tables", "period"),
)

_ENTITIES = "srt:ConsolidatedEntitiesAxis"


@RULE.assertion(9575)
def totals_foot(env: Environment) -> Conditions:
    """On a face statement with a table, each total of the current period must equal the weighted
    sum of its calculation children, column by column, to within two units of the coarsest
    precision. A child with no value of its own counts as the sum of its members. Segments and
    pledged parts are skipped."""
    for cube in env.face_cubes:
        role = cube.role
        parents = [c for c in env.graph.sources(CALCULATION, role) if c in cube.primary_items]
        totals = {parent: env.in_tables(role, env.numbers_of(parent)) for parent in parents}
        numbers = (fact for line in _lines(env, role) for fact in env.numbers_of(line))
        precision = usual_precision(env.in_tables(role, numbers)) if parents else None
        yield from current_totals(env, role, totals, precision, partial(_foot_whole, env, cube))
    _require_totals_in_tables(env)


@RULE.on_request(9575)
def any_total(env: Environment, fact: Fact) -> Conditions:
    for cube in env.cubes:
        if env.graph.children(CALCULATION, fact.concept, cube.role) and cube.holds(fact):
            yield _foot(env, cube, fact)


def _lines(env: Environment, role: str) -> set[str]:
    return {line for cube in env.cubes_in(role) for line in cube.primary_items}


def _require_totals_in_tables(env: Environment) -> None:
    """Rule 0126 leaves a statement with a table to this rule, which sees only the table's lines."""
    for role in dict.fromkeys(cube.role for cube in env.face_cubes):
        outside = env.shown(role).keys() - _lines(env, role)
        for total in env.graph.sources(CALCULATION, role):
            if total in outside and env.numbers_of(total):
                raise UndecidedError(
                    f'the table of "{env.statement(role).title}" leaves out the total '
                    f"{quoted(env, total, role)}, so no rule adds it up"
                )


def _foot_whole(env: Environment, cube: Cube, total: Fact) -> Condition:
    if total.member(SEGMENTS) or total.member("us-gaap:PledgedStatusAxis"):
        return skip(total, "a segment or a pledged part need not give every line").at(cube.role)
    return _foot(env, cube, total)


def _foot(env: Environment, cube: Cube, total: Fact) -> Condition:
    role, terms, decimals = cube.role, list[Term](), min(5, total.decimals)
    arcs = env.graph.children(CALCULATION, total.concept, role)
    for arc in arcs:
        if facts := _value_of_line(env, total, arc.target, role):
            terms += added(facts, arc.weight)
            # A sum of members has no precision of its own, and counts as whole units.
            decimals = min(decimals, facts[0].decimals if len(facts) == 1 else 0)
    if not terms:
        return skip(total, NO_LINES).at(role)
    # A bank may tag a fee as contract revenue as well as under its own name.
    overlaps = total.concept == "us-gaap:NoninterestIncome" and any(
        arc.target in CONTRACT_REVENUE for arc in arcs
    )
    relation = Relation("calculation", total, "<=" if overlaps else "=", tuple(terms), decimals, 2)
    by_member = any(fact.dimensions != total.dimensions for _, fact in terms)
    note = " A line with no value of its own counts as the sum of its members." * by_member
    condition = compare(relation, WRONG_TOTAL + note).at(role)
    # A column that lacks one of the table's axes is not always the total of the others.
    for name, axis in cube.axes.items():
        if not total.member(name):
            condition.unless(axis.default is None, "an axis of the table has no default member")
            condition.unless(
                _has_labelled_default(env, name, role),
                "the table labels an axis's default as a column of its own",
            )
            condition.unless(
                name == _ENTITIES and _is_by_entity(env, relation),
                "the lines are also given for consolidated entities",
            )
    return condition


def _value_of_line(env: Environment, total: Fact, concept: str, role: str) -> list[Fact]:
    """At the total's precision or a finer one; else its members; else at a coarser one."""
    facts = env.in_tables(role, env.aligned(total, concept))
    precise = [fact for fact in facts if fact.decimals == total.decimals] or [
        fact for fact in facts if fact.decimals > total.decimals
    ]
    return precise[:1] or member_sum(env, total, concept, role) or facts[:1]


def _has_labelled_default(env: Environment, axis: str, role: str) -> bool:
    labels = env.filing.dts.labels
    return any(
        "default" in labels.get(arc.target, {}).get(arc.preferred_label or "", "").lower()
        for arc in env.graph.children(PRESENTATION, axis, role)
    )


def _is_by_entity(env: Environment, relation: Relation) -> bool:
    lines = Counter(term.fact.concept for term in relation.terms)
    if any(lines[f.concept] == 1 and f.member(_ENTITIES) for _, f in relation.terms):
        return True
    return not relation.total.dimensions and any(
        fact.axes == (_ENTITIES,) and any(cube.holds(fact) for cube in env.note_cubes)
        for line in lines
        for fact in env.breakdown(relation.total, line)
        if not fact.is_nil
    )
