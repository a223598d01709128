"""What a filing must have for the rules to see its numbers, and lacks.

Rules find their work through the filer's own structure: the presentation, the calculations, the
tables and the cover's period. Where that is missing or damaged, they would find nothing to check,
and pass. So each part is held against the facts, which are there whatever the structure says.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import Literal, TypeAlias

from auditflow.environment.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import CALCULATION, Fact, Period

Part: TypeAlias = Literal[
    "us-gaap",
    "roles",
    "statements",
    "presentation",
    "calculations",
    "tables",
    "face tables",
    "period",
]

_PERIODIC_REPORTS = ("10-K", "10-KT", "10-Q", "10-QT", "20-F")
_MANY_LINES = 5
_NEAR = timedelta(days=3)
_CASH_FLOWS = tuple(
    f"us-gaap:NetCashProvidedByUsedIn{activity}Activities{part}"
    for activity in ("Operating", "Investing", "Financing")
    for part in ("", "ContinuingOperations")
)
# The totals by which each of the main statements is known.
_MAIN_TOTALS = {
    "balance sheet": ("us-gaap:Assets", "us-gaap:LiabilitiesAndStockholdersEquity"),
    "income statement": (
        "us-gaap:NetIncomeLoss",
        "us-gaap:ProfitLoss",
        "us-gaap:OperatingIncomeLoss",
    ),
    "cash flow statement": _CASH_FLOWS,
}


def gaps(env: Environment, part: Part) -> list[str]:
    """Why a rule that relies on this part of the filing may not have seen all that it should."""
    return env.remember_structure(("gaps", part), lambda: list(_FINDERS[part](env)))


def _us_gaap(env: Environment) -> Iterator[str]:
    prefixes = {fact.concept.partition(":")[0] for fact in _numbers(env)}
    if "ifrs-full" in prefixes:
        yield "the filing uses IFRS, and these are the DQC's rules for US GAAP"
    elif prefixes and env.taxonomy.year is None:
        yield "the filing does not use the US-GAAP taxonomy"


def _roles(env: Environment) -> Iterator[str]:
    for statement in env.statements:
        known = statement.kind in ("document", "schedule")
        if not (known or statement.is_statement or statement.is_note) and _amounts(env, statement):
            yield (
                f'the role "{statement.title}" is not marked as a statement or a note; '
                'define it as in "0002 - Statement - Balance Sheet"'
            )


def _statements(env: Environment) -> Iterator[str]:
    yield from gaps(env, "roles")
    presented = [statement for statement in env.statements if env.shown(statement.role)]
    if env.form in _PERIODIC_REPORTS and not any(s.is_statement for s in presented):
        yield f"a {env.form} has financial statements, but the filing presents none"
    # An excerpt of a report, which need not have all its numbers, lacks EDGAR's full cover too.
    if env.cover_fact("EntityFilerCategory"):
        yield from _untagged(env)
    shown = {name for statement in presented for name in env.shown(statement.role)}
    for statement in env.statements:
        totals = set(env.graph.sources(CALCULATION, statement.role))
        if statement.is_face and statement not in presented and totals - shown:
            yield f'"{statement.title}" has a calculation, but no presentation'


def _untagged(env: Environment) -> Iterator[str]:
    for face in (statement for statement in env.statements if statement.is_face):
        lines = [name for name in env.shown(face.role) if env.is_monetary(name)]
        untagged = [name for name in lines if not env.facts_of(name)]
        if len(untagged) >= max(_MANY_LINES, len(lines) / 2):
            yield f'{len(untagged)} of the {len(lines)} lines of "{face.title}" are not tagged'
    for name, totals in _MAIN_TOTALS.items() if env.form in _PERIODIC_REPORTS else ():
        if not any(map(env.facts_of, totals)):
            yield f"the {env.form} tags none of the totals by which its {name} would be known"


def _presentation(env: Environment) -> Iterator[str]:
    yield from gaps(env, "statements")
    shown = {name for statement in env.statements for name in env.shown(statement.role)}
    if missing := [
        f for f in _numbers(env) if f.concept not in shown and env.is_monetary(f.concept)
    ]:
        yield f"no statement or note presents {_some(env, missing)}"


def _calculations(env: Environment) -> Iterator[str]:
    faces = [s for s in env.statements if s.must_add_up(env.taxonomy.year)]
    if len(faces) > 1 and not any(_has_calculation(env, face) for face in faces):
        yield "no face statement has a calculation, so no total can be checked"
        return
    has_balance_sheet = env.numbers_of("us-gaap:LiabilitiesAndStockholdersEquity")
    if has_balance_sheet or env.form.removesuffix("/A") in (*_PERIODIC_REPORTS, ""):
        for name, totals in _MAIN_TOTALS.items():
            if any(not fact.dimensions for total in totals for fact in env.numbers_of(total)):
                yield from _main_statement(env, name, _showing(env, totals))
    for face in faces:
        if _has_calculation(env, face) and (total := _uncalculated_total(env, face)):
            label = env.label(total, face.role)
            yield f'"{face.title}" presents "{label}" as a total, but it has no calculation'


def _main_statement(env: Environment, name: str, showing: list[Statement]) -> Iterator[str]:
    faces = [s for s in showing if s.must_add_up(env.taxonomy.year)]
    if not showing:
        yield f"the {name}'s totals are tagged, but no statement presents them"
    elif not faces:
        yield (
            f'the {name}\'s totals are presented only in "{showing[0].title}", which the DQC '
            "leaves out because its role's URI suggests a statement of equity or a schedule"
        )
    elif not any(_has_calculation(env, face) or len(_amounts(env, face)) < 3 for face in faces):
        yield f'the {name}, "{faces[0].title}", has no calculation'


def _showing(env: Environment, totals: Sequence[str]) -> list[Statement]:
    """The statements with any of the totals. Net income does not make one of cash flows count."""
    return [
        statement
        for statement in env.statements
        if statement.is_statement
        and (shown := env.shown(statement.role).keys()) & totals
        and (totals == _CASH_FLOWS or not _is_cash_flow(statement, shown & _CASH_FLOWS))
    ]


def _is_cash_flow(statement: Statement, activities: set[str]) -> bool:
    return len(activities) > 1 or (bool(activities) and "cash" in statement.title.lower())


def _uncalculated_total(env: Environment, face: Statement) -> str | None:
    """One with a total's label and no parts, beside lines that are parts of nothing."""
    graph, shown = env.graph, env.shown(face.role)
    lines = [line for line in _amounts(env, face) if not graph.children(CALCULATION, line)]
    totals = [c for c in lines if (shown[c].preferred_label or "").lower().endswith("totallabel")]
    loose = (c for c in lines if c not in totals and not graph.parents(CALCULATION, c))
    return totals[0] if totals and any(loose) else None


def _tables(env: Environment) -> Iterator[str]:
    if not (nowhere := _in_no_table(env)):
        return
    members = {(a.name, m) for cube in env.cubes for a in cube.axes.values() for m in a.usable}
    # XBRL lets a concept that is in no table take any dimension. Only amounts are ever added up.
    if loose := [
        fact
        for fact in nowhere
        if env.is_monetary(fact.concept) or not members.issuperset(fact.dimensions)
    ]:
        yield f"no table of the definition linkbase has the dimensions of {_some(env, loose)}"


def _face_tables(env: Environment) -> Iterator[str]:
    nowhere = set(_in_no_table(env))
    for face in (statement for statement in env.statements if statement.is_face):
        shown, cubes = env.shown(face.role), env.cubes_in(face.role)
        loose = [
            fact
            for line in _amounts(env, face)
            for fact in env.numbers_of(line)
            if fact in nowhere
            or (
                (fact.dimensions or any(line in cube.primary_items for cube in cubes))
                and all(axis in shown and member in shown for axis, member in fact.dimensions)
                and not _is_held(fact, cubes)
            )
        ]
        if loose:
            yield (
                f'"{face.title}" has no table in the definition linkbase that holds '
                f"{_some(env, loose)}"
            )
        # Facts that have lost their members look like rival values of the total.
        lines = {line for cube in cubes for line in cube.primary_items}
        if rivals := [first for first, _ in env.conflicts() if first.concept in lines]:
            yield f'"{face.title}" has inconsistent duplicates of {_some(env, rivals)}'


def _in_no_table(env: Environment) -> list[Fact]:
    def find() -> list[Fact]:
        by_line: dict[str, list[Cube]] = {}
        for cube in env.cubes:
            for line in cube.primary_items:
                by_line.setdefault(line, []).append(cube)
        dimensional = (fact for fact in _numbers(env) if fact.dimensions)
        return [fact for fact in dimensional if not _is_held(fact, by_line.get(fact.concept, ()))]

    return env.remember("numbers in no table", find)


def _is_held(fact: Fact, cubes: Iterable[Cube]) -> bool:
    return any(cube.holds(fact) and cube.axes.keys() >= set(fact.axes) for cube in cubes)


def _period(env: Environment) -> Iterator[str]:
    lines = {line for s in env.statements if s.is_face for line in _amounts(env, s)}
    periods = {line: {fact.period for fact in env.numbers_of(line)} for line in lines}
    every = {period for found in periods.values() for period in found}
    columns = {
        "balances of the face statements": {period for period in every if period.is_instant},
        "flows of the face statements": {period for period in every if period.days},
    } | {
        f"totals of the {name}": {period for total in totals for period in periods.get(total, ())}
        for name, totals in _MAIN_TOTALS.items()
    }
    # Where the cover lacks one, a rule says so itself once it has something to check.
    for cover in filter(None, map(env.cover_fact, ("DocumentPeriodEndDate", "DocumentType"))):
        for name, found in columns.items():
            if found and found.isdisjoint((cover.period, Period(None, cover.period.end))):
                yield (
                    f"the context of {cover.concept} gives the report's period as {cover.period}, "
                    f"but none of the {name} is for that period"
                )
                return
        if later := _later_totals(env, cover.period):
            yield (
                f"the context of {cover.concept} gives the report's period as {cover.period}, "
                f"but the statements go on to {max(later)}"
            )
    if report := env.cover_fact("DocumentPeriodEndDate"):
        for face in (statement for statement in env.statements if statement.is_face):
            if strays := _beside_the_column(env, face, report):
                yield (
                    f'"{face.title}" has {_some(env, strays)} in a period, unit or entity that '
                    "differs from the rest of the current column"
                )


def _later_totals(env: Environment, report: Period) -> list[date]:
    totals = (f for names in _MAIN_TOTALS.values() for c in names for f in env.numbers_of(c))
    ends = {fact.period.end for fact in totals if not fact.dimensions}
    return [end for end in ends if end and report.end and end - report.end > _NEAR]


def _beside_the_column(env: Environment, face: Statement, cover: Fact) -> list[Fact]:
    """Amounts that seem meant for the report's period, but that no sum of its column will meet."""
    shown = env.shown(face.role)
    near = [
        fact
        for line in _amounts(env, face)
        for fact in env.numbers_of(line)
        if _is_near(fact.period, cover.period) and all(m in shown for _, m in fact.dimensions)
    ]
    column = Counter((fact.unit, fact.entity) for fact in near).most_common(1)
    # A cell with a value in the column may have more, as in a second currency.
    filled = {
        (fact.concept, fact.dimensions)
        for fact in near
        if (fact.unit, fact.entity) == column[0][0] and fact.period == _due(env, fact, cover.period)
    }
    return [fact for fact in near if (fact.concept, fact.dimensions) not in filled]


def _is_near(period: Period, report: Period) -> bool:
    days = [(period.end, report.end), *([(period.start, report.start)] if period.start else [])]
    return all(one and other and abs(one - other) <= _NEAR for one, other in days)


def _due(env: Environment, fact: Fact, report: Period) -> Period:
    is_balance = env.filing.dts.concepts[fact.concept].period_type == "instant"
    return Period(None, report.end) if is_balance else report


def _numbers(env: Environment) -> list[Fact]:
    """Without the cover's."""
    return [f for f in env.facts if f.value is not None and not f.concept.startswith("dei:")]


def _amounts(env: Environment, statement: Statement) -> list[str]:
    return [c for c in env.shown(statement.role) if env.is_monetary(c) and env.numbers_of(c)]


def _has_calculation(env: Environment, statement: Statement) -> bool:
    return bool(env.graph.network(CALCULATION, statement.role))


def _some(env: Environment, facts: Sequence[Fact]) -> str:
    first = f'"{env.label(facts[0].concept)}" ({facts[0].file}:{facts[0].line})'
    more = len(facts) - 1
    return f"{first} and {more:,} more number{'s' * (more > 1)}" if more else first


_FINDERS: dict[Part, Callable[[Environment], Iterator[str]]] = {
    "us-gaap": _us_gaap,
    "roles": _roles,
    "statements": _statements,
    "presentation": _presentation,
    "calculations": _calculations,
    "tables": _tables,
    "face tables": _face_tables,
    "period": _period,
}
