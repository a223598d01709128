import re
from collections.abc import Iterator
from functools import lru_cache, partial

from auditflow.environment import Environment
from auditflow.environment.lists import standard_calculations
from auditflow.environment.paths import Path, Paths, below
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.cash_flows import ANY_SECTION
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import CALCULATION, Arc, Fact, concepts, gaap, local_name

RULE = dqc_rule(
    "0081",
    "Calculations that contradict US-GAAP's",
    kind="structure",
    idle="no statement calculates a standard total, or adds up standard lines",
    relies_on=("calculations",),
)

_ADD_BACKS = gaap("AdjustmentsToReconcileNetIncomeLossToCashProvidedByUsedInOperatingActivities")
_INVESTMENTS = "us-gaap:LongTermInvestments"  # the DQC disputes FASB's place for it
_ANY_SECTION = frozenset(concepts(ANY_SECTION))
_INCOME = frozenset(name for names in data("0043").values() for name in concepts(names))
_ADVICE = {
    (row["assertion"], line, other): " ".join(row["text"].split())
    for row in data("0081")["advice"]
    for line in concepts(row["lines"])
    for other in concepts(row["others"])
}
_MOVE_LINE = (
    "Move the line there, or retag it with a concept that belongs in the total{instead}. If the "
    "line is right, retag the total."
)
_RETAG_TOTAL = "If the total includes the line, tag it as {common}; if not, take the line out."
_RETAG_WIDER = (
    "If the two amounts are separate, tag {wider:line} with a concept that leaves the other "
    "out{instead}. If not, add {subject:line} into it in the calculation."
)
_EXCUSED = "the DQC's lists allow this pair"


def _calculations(env: Environment) -> list[tuple[Statement, list[Arc]]]:
    """Each total of each statement, as the arcs to its lines."""

    def collect() -> Iterator[tuple[Statement, list[Arc]]]:
        for statement in env.statements:
            if statement.is_statement or "- Statement " in statement.definition:
                totals: dict[str, list[Arc]] = {}
                for arc in env.graph.network(CALCULATION, statement.role):
                    totals.setdefault(arc.source, []).append(arc)
                yield from ((statement, arcs) for arcs in totals.values())

    return env.remember_structure("calculations of statements", lambda: list(collect()))


@RULE.assertion(9277)
def lines_belong_to_their_total(env: Environment) -> Conditions:
    """On a statement, a total must not include a line that FASB's calculations put beside that
    total, or under something beside it. Adjustments to net income, and cash flows that may go in
    several sections, are exempt."""
    exempt = (_ADD_BACKS, _INVESTMENTS) if (env.taxonomy.year or 2024) >= 2024 else (_ADD_BACKS,)
    for statement, arcs in _calculations(env):
        total = arcs[0].source
        if total in exempt or not (env.is_standard(total) and env.numbers_of(total, ())):
            continue
        standard = standard_calculations(env)
        found = [
            (arc, way, pair)
            for arc in arcs
            if arc.target not in _ANY_SECTION
            and (way := _way_round(standard, _as_standard(env, arc.target), total))
            for pair in _amounts(env, arc.target, total)
        ]
        if not found:
            yield require(True, total).at(statement.role)
        for arc, way, (fact, whole) in found:
            advice = _MOVE_LINE if len(way) > 2 else _RETAG_TOTAL
            condition = fail(
                fact,
                '{reported} and adds into {total:line}, {total}, on "{title}". In US-GAAP, '
                "{subject.concept} is not part of {total.concept}, but "
                + ("of {other}. " if len(way) > 2 else "stands beside it in {common}. ")
                + _ADVICE.get((9277, fact.concept, total), advice),
                title=statement.title,
                total=whole,
                common=way[0].source,
                other=way[1].target,
                instead=partial(_such_as, env, total, arc),
            )
            allowed = _allows(
                env,
                total,
                arc.target,
                "siblings_demotable_to_child",
                "sibling_elements_with_siblings_demotable_to_descendant",
            )
            condition.at(statement.role, detail=total).citing((arc, *way), [whole])
            yield condition.unless(allowed, _EXCUSED)


@RULE.assertion(9278)
def lines_do_not_overlap(env: Environment) -> Conditions:
    """Of two lines of one total, neither may be part of the other in FASB's calculations."""
    for statement, arcs in _calculations(env):
        wider = [a for a in arcs if a.target not in _INCOME and env.is_monetary(a.target)]
        yield from _overlaps(env, statement, arcs, wider)


@RULE.assertion(9872)
def income_does_not_overlap(env: Environment) -> Conditions:
    """Where the wider line is a measure of income, the cash flow statement is exempt, since it adds
    expenses back. Only amounts without dimensions count, and not zeros. The pairs on the DQC's
    published lists are allowed."""
    for statement, arcs in _calculations(env):
        if "cash" not in statement.name and "cash" not in statement.definition.lower():
            yield from _overlaps(env, statement, arcs, [a for a in arcs if a.target in _INCOME])


def _overlaps(
    env: Environment, statement: Statement, arcs: list[Arc], candidates: list[Arc]
) -> Conditions:
    wider = {
        arc.target: arc
        for arc in candidates
        if env.is_standard(arc.target) and env.numbers_of(arc.target, ())
    }
    if not wider or len(arcs) < 2:
        return
    standard = standard_calculations(env)
    found = [
        (arc, way, pair)
        for arc in arcs
        for name, way in _above(standard, _as_standard(env, arc.target)).items()
        if name in wider and name != arc.target
        for pair in _amounts(env, arc.target, name)
    ]
    if not found:
        yield require(True, arcs[0].source).at(statement.role)
    for arc, way, (fact, whole) in found:
        condition = fail(
            fact,
            "{reported} beside {wider:line}, {wider}, and both add into {total:line} on "
            '"{title}". In US-GAAP, {wider.concept} already includes {subject.concept}. '
            + _ADVICE.get((9278, fact.concept, whole.concept), _RETAG_WIDER),
            title=statement.title,
            wider=whole,
            total=arc.source,
            instead=partial(_such_as, env, whole.concept, arc, any_part=True),
        )
        allowed = _allows(
            env,
            whole.concept,
            arc.target,
            "child_elements_promotable_to_sibling",
            "parent_elements_with_children_promotable_to_sibling",
        )
        condition.at(statement.role, detail=whole.concept)
        yield condition.citing((wider[whole.concept], arc, *way), [whole]).unless(allowed, _EXCUSED)


def _as_standard(env: Environment, name: str) -> str:
    """An extension with a standard concept's name is held to that concept's meaning."""
    return name if env.is_standard(name) else gaap(local_name(name))


def _amounts(env: Environment, line: str, other: str) -> list[tuple[Fact, Fact]]:
    facts = (fact for fact in env.numbers_of(line, ()) if fact.value)
    return [(fact, beside) for fact in facts for beside in env.lines_beside(fact, other)]


def _allows(env: Environment, focus: str, line: str, pairs: str, groups: str) -> bool:
    """`pairs` lists lines that `focus` may have, with their parts. `groups` lists concepts that may
    have any line but some."""
    lists = env.taxonomy.rule_lists("0081")
    above, named = _above(standard_calculations(env), line), gaap(local_name(line))
    return (
        (focus,) in lists["elements_excluded_from_rule"]
        or (line,) in lists["child_elements_promotable_to_sibling_of_parent_element"]
        or any(name == focus and (other == line or other in above) for name, other in lists[pairs])
        or any(name == focus and named not in but for name, *but in lists[groups])
    )


def _such_as(env: Environment, total: str, at_fault: Arc, any_part: bool = False) -> str:
    """A phrase with a part of a standard total that the statement does not use yet, if any fits."""
    standard = standard_calculations(env)
    taken = _above(standard, at_fault.target)
    parts = {
        name: path
        for name, path in below(standard, CALCULATION, [total]).items()
        if name not in taken and not env.graph.parents(CALCULATION, name, at_fault.role)
    }
    names = [n for n, path in parts.items() if len(path) <= 2 and re.search("Other(?!Than)", n)]
    names = sorted(names, key=lambda name: (len(parts[name]), len(name)))[:1]
    if any_part:
        arcs = standard.children(CALCULATION, total)
        added = [arc for arc in arcs if arc.target in parts and arc.weight > 0]
        # Where FASB splits the total into this line and the rest, the rest is the answer.
        splits = [arc.role for arc in arcs if arc.target == at_fault.target]
        halved = [role for role in splits if len(standard.children(CALCULATION, total, role)) == 2]
        rest = [arc.target for arc in added if arc.role in halved]
        names = rest[:1] or names or list(dict.fromkeys(arc.target for arc in added))[:2]
    return f", such as {' or '.join(names)}" if names else ""


@lru_cache(maxsize=8192)
def _above(standard: Graph, line: str, add_backs: bool = True) -> Paths:
    """The totals that FASB adds a line into, each with a way down to it within one role.

    Without `add_backs`, the adjustments to net income count only for their own lines.
    """
    found: Paths = {}
    waiting: list[Path] = [(arc,) for arc in standard.parents(CALCULATION, line)]
    seen = set()
    for path in waiting:
        top = path[0]
        if (top.source, top.role) not in seen and (
            add_backs or top.source != _ADD_BACKS or len(path) == 1
        ):
            seen.add((top.source, top.role))
            found.setdefault(top.source, path)
            waiting += [(arc, *path) for arc in standard.parents(CALCULATION, top.source, top.role)]
    return found


@lru_cache(maxsize=16384)
def _way_round(standard: Graph, line: str, total: str) -> Path:
    """The arc from a common total to `total`, then the way from it to a line beside `total`."""
    ways = _above(standard, line, False)
    # The DQC's validator sees a line that is itself beside the total only if it has parts.
    if standard.children(CALCULATION, line):
        ways = {line: (), **ways}
    for up in standard.parents(CALCULATION, total):
        for across in standard.children(CALCULATION, up.source, up.role):
            if across.target in ways and across.target not in (total, _INVESTMENTS):
                return (up, across, *ways[across.target])
    return ()
