import re
from collections.abc import Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import EFFECTIVE_RATE, STATUTORY_TAX, TAX
from auditflow.rules.dqc.years import is_since
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import PRESENTATION

RULE = dqc_rule(
    "0154",
    "Tax reconciliation items that have concepts of their own",
    kind="structure",
    idle="no line of a tax note is labelled as FDII, GILTI, BEAT or a foreign rate differential",
    relies_on=("roles",),
)

_RATE = "us-gaap:EffectiveIncomeTaxRateReconciliation"
_TOTALS = (STATUTORY_TAX, f"{_RATE}AtFederalStatutoryIncomeTaxRate", TAX, EFFECTIVE_RATE)
_ACRONYMS = ("fdii", "gilti", "beat")
_COMBINED = ("other", "and", " net of")  # anywhere in a label, as the DQC has it


class _Line(NamedTuple):
    note: Statement
    concept: str
    label: str


class _Item(NamedTuple):
    number: int
    acronym: str
    words: str  # a pattern, in lower case
    amount: str
    rate: str
    new_words: str = ""  # the item's name since 2025's tax act, which counts from the 2026 taxonomy

    def subjects(self, env: Environment) -> list[_Line]:
        words = self.words
        if self.new_words and is_since(env, 2026):
            words += f"|{self.new_words}"
        pattern = re.compile(words, re.IGNORECASE)
        lines = env.remember_structure("labels in tax notes", lambda: list(_lines(env)))
        return list({line[:2]: line for line in lines if self._names(pattern, line.label)}.values())

    def test(self, env: Environment, line: _Line) -> Conditions:
        yield require(
            line.concept in (self.amount, self.rate),
            line.concept,
            '"{title}" tags "{label}" as {subject}, but that item has concepts of its own. Use '
            "{amount:concept} for the amount, and {rate:concept} for the rate.",
            title=line.note.title,
            label=line.label,
            amount=self.amount,
            rate=self.rate,
        ).at(line.note.role)

    def _names(self, pattern: re.Pattern[str], label: str) -> bool:
        others = (word for word in (*_ACRONYMS, *_COMBINED) if word != self.acronym)
        return bool(pattern.search(label)) and not any(word in label.lower() for word in others)


RULE.table(
    """A number in an income tax note that is labelled as foreign-derived intangible income, global
    intangible low-taxed income, the base erosion and anti-abuse tax or the foreign rate
    differential must have FASB's concept for that item. A label that combines it with something
    else, by "and", "other" or "net of", is excused. Applies from the 2022 taxonomy.""",
    _Item(
        10068,
        "fdii",
        "fdii|foreign[- ]derived intangible income",
        f"{_RATE}FdiiAmount",
        f"{_RATE}FdiiPercent",
        "fddei|foreign-derived deduction eligible income",
    ),
    _Item(
        10069,
        "gilti",
        "gilti|global intangible low[- ]taxed income",
        f"{_RATE}GiltiAmount",
        f"{_RATE}GiltiPercent",
        "cfc|net controlled foreign corporation|^(?!.*nctio).*(?-i:NCTI)",
    ),
    _Item(
        10070,
        "beat",
        "beat|base erosion and anti[- ]abuse",
        f"{_RATE}BeatAmount",
        f"{_RATE}BeatPercent",
    ),
    _Item(
        10071,
        "",
        "^(?=.*differential)(?=.*foreign)(?=.*rate)",
        "us-gaap:IncomeTaxReconciliationForeignIncomeTaxRateDifferential",
        f"{_RATE}ForeignIncomeTaxRateDifferential",
    ),
    since=2022,
)


def _lines(env: Environment) -> Iterator[_Line]:
    """Each number's labels of every kind that the note uses, for that line or for another."""
    roles = {arc.role for total in _TOTALS for arc in env.graph.parents(PRESENTATION, total)}
    roles |= {arc.role for total in _TOTALS for arc in env.graph.children(PRESENTATION, total)}
    for note in (s for s in env.statements if s.role in roles and s.is_note):
        kinds = {
            arc.preferred_label or "label" for arc in env.graph.network(PRESENTATION, note.role)
        }
        for name in env.shown(note.role):
            if _is_numeric(env, name):
                labels = env.filing.dts.labels.get(name, {}).items()
                yield from (_Line(note, name, text) for kind, text in labels if kind in kinds)


def _is_numeric(env: Environment, name: str) -> bool:
    types = env.filing.dts.concepts[name].types
    return any(re.match("monetary|pure|decimal|shares|.*[iI]nteger", kind) for kind in types)
