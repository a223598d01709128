"""DQC 0118: on a face statement with a table, totals equal their calculation children."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from auditflow.environment import Environment
from auditflow.rules.arithmetic.member_sums import member_sum
from auditflow.rules.arithmetic.queries import SEGMENTS, added, excused, in_tables, judged
from auditflow.rules.dqc_0126 import is_current
from auditflow.rules.model import Check, Comparison, Relation, Rule, Term, UndecidedError, dqc
from auditflow.rules.wording import gap, quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Decimals, Fact

_SUM = dqc("0118", 9575)
_PARTIAL_AXES = ("us-gaap:PledgedStatusAxis", SEGMENTS)
_ENTITIES = "srt:ConsolidatedEntitiesAxis"
_CONTRACT_REVENUE = frozenset(
    f"us-gaap:RevenueFromContractWithCustomer{tax}AssessedTax" for tax in ("Excluding", "Including")
)


def sweep(env: Environment) -> Iterator[Check]:
    for cube in env.face_cubes:
        role = cube.role
        parents = [c for c in env.graph.sources(CALCULATION, role) if c in cube.primary_items]
        precision = _precision(env, role) if parents else None
        for parent in parents:
            totals = in_tables(env, role, env.numbers_of(parent))
            current = [fact for fact in totals if is_current(env, fact.period)]
            if not current:
                reason = "the total has no value for the current period"
                yield _SUM.check("skipped", parent, reason, statement=role)
            for total in current:
                if total.decimals != precision:
                    reason = "the total is not at the statement's precision"
                    yield _SUM.check("skipped", total, reason, statement=role)
                elif any(map(total.member, _PARTIAL_AXES)):
                    reason = "a segment or a pledged part need not give every line"
                    yield _SUM.check("skipped", total, reason, statement=role)
                else:
                    yield _check_total(env, total, cube)
    _require_totals_in_tables(env)


def _require_totals_in_tables(env: Environment) -> None:
    """Rule 0126 leaves a statement with a table to this rule, which sees only the table's lines."""
    for role in dict.fromkeys(cube.role for cube in env.face_cubes):
        lines = {line for cube in env.cubes_in(role) for line in cube.primary_items}
        for total in env.graph.sources(CALCULATION, role):
            if total not in lines and total in env.shown(role) and env.numbers_of(total):
                raise UndecidedError(
                    f'the table of "{env.statement(role).title}" leaves out the total '
                    f"{quoted(env, total, role)}, so no rule adds it up"
                )


def examine(env: Environment, fact: Fact) -> Iterator[Check]:
    for cube in env.cubes:
        if env.graph.children(CALCULATION, fact.concept, cube.role) and cube.holds(fact):
            yield _check_total(env, fact, cube)


def _precision(env: Environment, role: str) -> Decimals | None:
    """The most frequent in the role's tables; of equally frequent ones, the coarser."""
    lines = {line for cube in env.cubes_in(role) for line in cube.primary_items}
    facts = in_tables(env, role, (fact for line in lines for fact in env.numbers_of(line)))
    counts = Counter(fact.decimals for fact in facts)
    return max(counts, key=lambda decimals: (counts[decimals], -decimals), default=None)


def _check_total(env: Environment, total: Fact, cube: Cube) -> Check:
    role, terms, decimals = cube.role, list[Term](), min(5, total.decimals)
    arcs = env.graph.children(CALCULATION, total.concept, role)
    for arc in arcs:
        if facts := _line(env, total, arc.target, role):
            terms += added(facts, arc.weight)
            # A sum of members has no precision of its own, and counts as whole units.
            decimals = min(decimals, facts[0].decimals if len(facts) == 1 else 0)
    if not terms:
        return _SUM.check("skipped", total, "none of the total's lines has a value", statement=role)
    # A bank may tag a fee as contract revenue as well as under its own name.
    overlaps = total.concept == "us-gaap:NoninterestIncome" and any(
        arc.target in _CONTRACT_REVENUE for arc in arcs
    )
    comparison: Comparison = "<=" if overlaps else "="
    relation = Relation("calculation", total, comparison, tuple(terms), decimals, slack=2)
    check = judged(_SUM, relation, partial(_message, env, relation, role), statement=role)
    reason = _not_a_total(env, relation, cube)
    return excused(check, reason) if reason else check


def _line(env: Environment, total: Fact, concept: str, role: str) -> list[Fact]:
    """Its value at the total's precision or a finer one, else its members, else a coarser one."""
    facts = in_tables(env, role, env.aligned(total, concept))
    precise = [fact for fact in facts if fact.decimals == total.decimals] or [
        fact for fact in facts if fact.decimals > total.decimals
    ]
    return precise[:1] or member_sum(env, total, concept, role) or facts[:1]


def _not_a_total(env: Environment, relation: Relation, cube: Cube) -> str | None:
    """Why the column that lacks one of the table's axes is no total of the others."""
    for name, axis in cube.axes.items():
        if relation.total.member(name):
            continue
        if axis.default is None:
            return "an axis of the table has no default member"
        if _labelled_default(env, name, cube.role):
            return "the table labels an axis's default as a column of its own"
        if name == _ENTITIES and _by_entity(env, relation):
            return "the lines are also given for consolidated entities"
    return None


def _labelled_default(env: Environment, axis: str, role: str) -> bool:
    labels = env.filing.dts.labels
    return any(
        "default" in labels.get(arc.target, {}).get(arc.preferred_label or "", "").lower()
        for arc in env.graph.children(PRESENTATION, axis, role)
    )


def _by_entity(env: Environment, relation: Relation) -> bool:
    lines = Counter(term.fact.concept for term in relation.terms)
    if any(lines[f.concept] == 1 and f.member(_ENTITIES) for _, f in relation.terms):
        return True
    notes = [cube for cube in env.cubes if env.statement(cube.role).is_note]
    return not relation.total.dimensions and any(
        [axis for axis, _ in fact.dimensions] == [_ENTITIES] and any(c.holds(fact) for c in notes)
        for line in lines
        for fact in env.breakdown(relation.total, line)
        if not fact.is_nil
    )


def _message(env: Environment, relation: Relation, role: str) -> str:
    by_member = any(fact.dimensions != relation.total.dimensions for _, fact in relation.terms)
    return (
        f"{reported(env, relation.total, role)}, which is {gap(relation)} than the sum of its "
        f"lines, {grouped(relation.computed)}. Check each line's value and sign, and that the "
        "calculation lists every line once."
    ) + " A line with no value of its own counts as the sum of its members." * by_member


RULE = Rule(
    number="0118",
    title="Calculation check on statements with a table",
    description=(
        "On a face statement with a table, each total of the current period must equal the "
        "weighted sum of its calculation children, column by column, to within two units of the "
        "coarsest precision. A child with no value of its own counts as the sum of its members. "
        "Segments and pledged parts are skipped."
    ),
    sweep=sweep,
    examine=examine,
    idle="no face statement with a table has a total to check",
    relies_on=("statements", "calculations", "face tables", "period"),
)
