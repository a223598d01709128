"""A workpaper made ready to draw: the tables, the tied numbers, and their ties in words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from auditflow.report import figures, phrases
from auditflow.report.escapes import unescaped
from auditflow.report.exhibit import Exhibit, marked, numbers_on
from auditflow.report.headings import period_names, rows_above
from auditflow.results import AuditResult, Finding
from auditflow.results.coverage import Tie, Workpaper

_MINUS = "\N{MINUS SIGN}"
_IN_A_LINE = 8  # terms; a longer sum is only counted beside each of its numbers


class Number(NamedTuple):
    label: str
    members: str
    period: str
    value: str
    ties: list[int]

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.label, self.members, self.period)))

    def name_beside(self, other: "Number") -> str:
        """Without what the two have in common."""
        own = (mine for mine, theirs in zip(self[1:3], other[1:3], strict=True) if mine != theirs)
        return ", ".join(filter(None, (self.label, *own)))


class TieLine(NamedTuple):
    operator: str
    name: str
    value: str
    factor: str = ""


class ShownTie(NamedTuple):
    title: str
    summary: str
    lines: list[TieLine]


class Ticked(NamedTuple):
    tables: list[Exhibit]
    numbers: dict[int, Number]  # the tied ones
    ties: list[ShownTie]
    anchors: dict[str, str]  # by role
    has_findings: bool


def tick(result: AuditResult, numbered: Iterable[tuple[int, Finding]] = ()) -> Ticked | None:
    if (paper := result.workpaper) is None:
        return None
    numbers = _numbers(paper)
    numbers |= {tag: numbers[number] for tag, number in paper.repeats.items()}
    facts = ((n, paper.repeats.get(f.fact, f.fact)) for n, f in numbered if f.fact is not None)
    marks = numbers_on(facts)
    titles = {rule.rule: rule.title for rule in result.rules}
    return Ticked(
        tables=[marked(table, marks) for table in paper.tables],
        numbers={id: numbers[id] for id in paper.tied},
        ties=[_shown(tie, titles[tie.rule], numbers) for tie in paper.ties],
        anchors=anchors(paper),
        has_findings=bool(marks),
    )


def anchors(paper: Workpaper) -> dict[str, str]:
    """Of each role's first table."""
    return {table.role: f"statement-{n}" for n, table in reversed(list(enumerate(paper.tables)))}


def _numbers(paper: Workpaper) -> dict[int, Number]:
    """Each as it reads where it is first shown."""
    numbers: dict[int, Number] = {}
    for table in paper.tables:
        members = period = ""
        periods = period_names(table)
        for row, above in zip(table.rows, rows_above(table.rows), strict=True):
            if row.kind == "section":
                members = row.label
            elif row.kind == "period":
                period = row.label
            label = row.label
            if above and row.names[1:] and (parent := table.rows[above[-1]]).names == row.names[:1]:
                label = f"{parent.label}: {label}"  # a member's row, under its line
            for column, fact, value in row.cells:
                if fact not in numbers:
                    heading = table.columns[column]
                    numbers[fact] = Number(
                        unescaped(label),
                        unescaped((heading.members if table.columns[1:] else None) or members),
                        periods.get(heading.period or period, ""),
                        figures.amount(value),
                        paper.tied.get(fact, []),
                    )
    return numbers


def _shown(tie: Tie, title: str, numbers: Mapping[int, Number]) -> ShownTie:
    total = numbers[tie.total]

    def lines_of(terms: Iterable[tuple[str, int]]) -> Iterator[TieLine]:
        for weight, id in terms:
            operator, number = _MINUS if weight.startswith("-") else "+", numbers[id]
            yield TieLine(operator, number.name_beside(total), number.value, figures.factor(weight))

    terms, per = list(lines_of(tie.terms)), list(lines_of(tie.per))
    if tie.constant != "0" or not terms:
        terms.append(TieLine("+", phrases.constant(tie.rule), figures.amount(tie.constant)))
    if per:
        equation = f"{_sum(terms, bracketed=True)} ÷ {_sum(per, bracketed=True)}"
        per = [TieLine("÷", "Divided by", ""), *per]
    else:
        equation = _sum(terms) if tie.terms else f"{terms[0].value} {terms[0].name.lower()}"
    lines = [
        *terms,
        *per,
        TieLine("=", "Computed", figures.amount(tie.computed)),
        TieLine("", f"Reported: {total.name}", total.value),
    ]
    return ShownTie(title, f"{total.label}, {total.value} = {equation}", lines)


def _sum(lines: list[TieLine], bracketed: bool = False) -> str:
    if lines[_IN_A_LINE:]:
        return f"the sum of {len(lines):,} lines"
    terms = (f"{line.operator} {line.value} {line.factor}".rstrip() for line in lines)
    text = " ".join(terms).removeprefix("+ ")
    return f"[{text}]" if bracketed and lines[1:] else text
