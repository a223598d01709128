"""An answer in the terminal, with its movements, its arithmetic and the facts that it cites."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.console import Console

from auditflow.report import figures, phrases
from auditflow.report.escapes import unescaped
from auditflow.report.grids import indented, rows
from auditflow.report.terminal import styled
from auditflow.results import AuditResult
from auditflow.results.question import CitedFact, Movement, Question
from auditflow.xbrl.amounts import grouped

_TIES, _ASKED = 8, 30  # that are shown; the JSON has the rest
_STANDINGS = {
    "finding": "Part of a finding",
    "observation": "Part of an observation",
    "tied": "Tied",
    "untied": "Not tied",
}


def print_answer(result: AuditResult, question: Question, colour: str, console: Console) -> None:
    meant = [*question.statements, *question.concepts, *question.members, str(question.year or "")]
    about = "; ".join(filter(None, meant)) or "the whole filing"
    console.print(rows([("Question", question.text), ("About", about)]))
    is_plain = question.kind in ("value", "changes") and question.verdict != "violation"
    console.print(styled(unescaped(question.answer), "bold" if is_plain else f"bold {colour}"))
    _print_movements(question, console)
    # A look-up is about its figures, so it shows only the ties that fail.
    ties = [tie for tie in question.ties if question.kind != "value" or not tie.holds]
    tested = [
        ("holds" if tie.holds else "fails", f"{tie.arithmetic} ({tie.rule})")
        for tie in ties[:_TIES]
    ]
    _print("Ties tested", [*tested, *_more(len(ties) - _TIES)], console)
    asked = [number for number, fact in enumerate(question.facts, 1) if fact.asked]
    shown = {number for tie in ties[:_TIES] for number in tie.facts}
    if question.kind == "check":  # beside the arithmetic, those that lack support
        asked = [n for n in asked if question.facts[n - 1].standing != "tied" or n in shown]
    shown.update(asked if question.movements else asked[:_ASKED])
    cited = [row for n in sorted(shown) for row in _cited(result, n, question.facts[n - 1])]
    _print("Facts", [*cited, *_more(len(set(asked) - shown))], console)


def _print_movements(question: Question, console: Console) -> None:
    facts = question.facts

    def heading(movement: Movement) -> str:
        now, before = (facts[number - 1].period for number in (movement.fact, movement.earlier))
        periods = f"{phrases.period(now)} against {phrases.period(before)}"
        return f"{movement.statement}, main movements: {periods}" if movement.statement else periods

    def line(movement: Movement) -> tuple[str, str]:
        now, before = facts[movement.fact - 1], facts[movement.earlier - 1]
        way = "down" if movement.change.startswith("-") else "up"
        change = f"{way} {grouped(movement.change.lstrip('-'))}"
        change += f" ({movement.percent.lstrip('-')}%)" if movement.percent else ""
        return "-", (
            f"{_name(now)}: {'unchanged' if movement.change == '0' else change}, from "
            f"{_value(before)} [{movement.earlier}] to {_value(now)} [{movement.fact}]"
        )

    for title, movements in groupby(question.movements, heading):
        _print(title, list(map(line, movements)), console)


def _cited(result: AuditResult, number: int, fact: CitedFact) -> Iterator[tuple[str, str]]:
    sources = (phrases.earlier(each) for each in result.previous if each.sha256 == fact.filing)
    standing = _STANDINGS.get(fact.standing) or f"From {next(sources, 'an earlier filing')}"
    value = f"{_value(fact)} {figures.unit(fact.unit)}".strip()
    yield f"[{number}]", f"{_name(fact)}, {phrases.period(fact.period)}: {value}. {standing}."
    yield "", ", ".join(filter(None, (fact.concept, phrases.place(fact.location))))


def _name(fact: CitedFact) -> str:
    return fact.label + (f" ({', '.join(fact.members)})" if fact.members else "")


def _value(fact: CitedFact) -> str:
    return grouped(fact.value) if fact.value else "nil"


def _more(left: int) -> Iterable[tuple[str, str]]:
    return [("", f"And {left:,} more, which --format json lists.")] if left > 0 else []


def _print(title: str, lines: Sequence[tuple[str, str]], console: Console) -> None:
    if lines:
        console.print()
        console.print(styled(unescaped(title), "bold"))
        console.print(indented(rows((name, unescaped(text)) for name, text in lines)))
