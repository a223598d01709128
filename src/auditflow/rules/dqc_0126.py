"""DQC 0126: on a face statement without a table, totals equal their calculation children."""

from collections import Counter
from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.rules.model import Check, Relation, Rule, Term, UndecidedError, dqc
from auditflow.rules.wording import gap, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Decimals, Fact, Period

_SUM = dqc("0126", 9590)
_COMPROMISED = "us-gaap:LiabilitiesSubjectToCompromise"
_CHAPTER_11 = "us-gaap:ReorganizationUnderChapter11OfUSBankruptcyCodeDisclosureTextBlock"


def sweep(env: Environment) -> Iterator[Check]:
    for statement in env.statements:
        if not statement.is_statement:
            continue
        if reason := _left_out(env, statement):
            yield _SUM.check("skipped", None, reason, statement=statement.role)
        else:
            yield from _check_statement(env, statement.role)


def examine(env: Environment, fact: Fact) -> Iterator[Check]:
    roles = {arc.role for arc in env.graph.children(CALCULATION, fact.concept)}
    for statement in env.statements:
        if statement.role in roles:
            yield _check_total(env, fact, statement.role)


def _left_out(env: Environment, statement: Statement) -> str | None:
    if not statement.must_add_up(env.taxonomy.year):
        return "the rule leaves out parentheticals, equity statements and schedules"
    if not env.graph.network(PRESENTATION, statement.role):
        return "the statement has no presentation"
    if not env.graph.network(CALCULATION, statement.role):
        return "the filer gives no calculation for the statement"
    if any(cube.role == statement.role for cube in env.face_cubes):
        return "the statement has a table, so its sums belong to rule 0118"
    return None


def _check_statement(env: Environment, role: str) -> Iterator[Check]:
    totals = {
        parent: [fact for fact in env.numbers_of(parent) if not fact.dimensions]
        for parent in env.graph.sources(CALCULATION, role)
    }
    counts = Counter(fact.decimals for facts in totals.values() for fact in facts)
    precision = max(counts, key=lambda decimals: (counts[decimals], -decimals), default=None)
    for parent, facts in totals.items():
        current = [fact for fact in facts if is_current(env, fact.period)]
        if not current:
            reason = "the total has no value for the current period"
            yield _SUM.check("skipped", parent, reason, statement=role)
        for total in current:
            if total.decimals == precision:
                yield _check_total(env, total, role)
            else:
                reason = "the total is not at the statement's precision"
                yield _SUM.check("skipped", total, reason, statement=role)


def is_current(env: Environment, period: Period) -> bool:
    if (cover := env.cover_fact("DocumentPeriodEndDate")) is None:
        raise UndecidedError("the filing has no dei:DocumentPeriodEndDate to give its period")
    return period in (cover.period, Period(None, cover.period.end))


def _check_total(env: Environment, total: Fact, role: str) -> Check:
    arcs = env.graph.children(CALCULATION, total.concept, role)
    terms = tuple(
        Term(arc.weight, fact)
        for arc in arcs
        for fact in _nearest(env.aligned(total, arc.target), total.decimals)
    )
    if not terms:
        return _SUM.check("skipped", total, "none of the total's lines has a value", statement=role)
    if any(arc.target == _COMPROMISED for arc in arcs) and env.facts_of(_CHAPTER_11):
        reason = "the total includes liabilities subject to compromise under Chapter 11"
        return _SUM.check("skipped", total, reason, statement=role)
    relation = Relation("calculation", total, "=", terms, total.decimals, slack=len(terms) + 1)
    if relation.holds:
        return _SUM.check("consistent", total, statement=role, relation=relation)
    message = (
        f"{reported(env, total, role)}, which is {gap(relation)} than the sum of its lines, "
        f"{grouped(relation.computed)}. Check each line's value and sign, and that the "
        "calculation lists every line once."
    )
    return _SUM.check("violation", total, message, statement=role, relation=relation)


def _nearest(facts: list[Fact], precision: Decimals) -> list[Fact]:
    """Those at the precision, else a finer one, else a coarser one.

    Only conflicting duplicates give several, and the reference adds them all.
    """
    return [fact for fact in facts if fact.decimals == precision] or facts[:1]


RULE = Rule(
    number="0126",
    title="Calculation check without dimensions",
    description=(
        "On a face statement without a table, each total of the current period must equal the "
        "weighted sum of its calculation children, to within one unit of the statement's "
        "precision for each child and one more."
    ),
    sweep=sweep,
    examine=examine,
    idle="no face statement without a table has a total to check",
    relies_on=("statements", "calculations", "period"),
)
