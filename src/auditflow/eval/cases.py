"""From a benchmark's question to the one check that the team is asked about."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.members import ADDITIVE_AXES
from auditflow.environment.opening import open_filing
from auditflow.errors import TaxonomyError, UsageError
from auditflow.eval.dataset import Example
from auditflow.eval.gaps import gap_in
from auditflow.eval.slices import Slice, read_slice
from auditflow.eval.whole import WholeFilings
from auditflow.results.case import CaseName, Dimension
from auditflow.rules.model import Check
from auditflow.taxonomy.addresses import FIRST_YEAR
from auditflow.taxonomy.library import Library
from auditflow.taxonomy.taxonomy import Taxonomy
from auditflow.tools.cases import find_checks
from auditflow.tools.lookups import matching
from auditflow.xbrl.values import Fact, local_name

_PRECEDENCE = {"violation": 0, "undecided": 1, "consistent": 2, "skipped": 2}


class PreparedCase(NamedTuple):
    env: Environment
    check: Check
    whole: bool  # on the whole filing rather than on the case's sections
    notes: tuple[str, ...] = ()


class NoEvidenceError(Exception):
    """The case cannot be decided on what it gives. The message says what is lacking."""


class CaseReader:
    """Turns a case's rule and query into a check. It never sees the gold answer."""

    def __init__(self, library: Library, filings: Path | None = None) -> None:
        self._library = library
        self._whole = WholeFilings(filings, library) if filings else None
        self._taxonomies: dict[int, Taxonomy] = {}

    def environment(self, example: Example) -> Environment:
        """All that the tools can see of a case."""
        if example.planted:
            return open_filing(example.planted.filing, self._library)
        text = _read(example.query)
        whole = self._whole.find(text) if self._whole else None
        return whole or Environment(text.filing, self._taxonomy_for(example.rule, text))

    def pose(self, rule: str, query: str) -> PreparedCase:
        text = _read(query)
        if self._whole and (env := self._whole.find(text)):
            with suppress(NoEvidenceError):
                return _posed(env, rule, text, whole=True)
        taxonomy = self._taxonomy_for(rule, text)
        posed = _posed(Environment(text.filing, taxonomy), rule, text, whole=False)
        if gap := gap_in(text, posed.env, posed.check):
            raise NoEvidenceError(gap)
        return _with_other_list(posed) if rule == "0015" and taxonomy.year != text.year else posed

    def _taxonomy_for(self, rule: str, text: Slice) -> Taxonomy:
        return self._with_list(text.year) if rule == "0015" else self._taxonomy(text.year)

    def _taxonomy(self, year: int | None) -> Taxonomy:
        return self._taxonomies.setdefault(year or 0, Taxonomy(self._library, {}, year))

    def _with_list(self, year: int | None) -> Taxonomy:
        """The year's own list for rule 0015, or else the nearest that can be had."""
        last = date.today().year
        years = range(FIRST_YEAR, last + 1)
        for nearest in sorted(years, key=lambda other: abs(other - (year or last))):
            with suppress(TaxonomyError):
                if (taxonomy := self._taxonomy(nearest)).non_negative:
                    return taxonomy
        return self._taxonomy(year or last)


def _read(query: str) -> Slice:
    try:
        return read_slice(query)
    except UsageError as error:
        raise NoEvidenceError(str(error)) from None


def _posed(env: Environment, rule: str, text: Slice, whole: bool) -> PreparedCase:
    concept, period = text.question
    if not env.facts_of(concept) and whole:  # its prefix may be another there
        named = (f.concept for f in env.facts if local_name(f.concept) == local_name(concept))
        concept = next(named, concept)
    facts = [fact for fact in matching(env, concept, period) if fact.value is not None]
    if not facts:
        raise NoEvidenceError("the fact asked for is not in the text")
    roles = {None, *(arc.role for arc in text.filing.dts.graph.arcs)}
    checks = [
        check
        for fact in facts
        for check in _checks(env, rule, fact)
        if check.case.statement in roles or len(roles) == 1
    ]
    if not checks:
        raise NoEvidenceError("the text gives the rule nothing to compare the fact with")
    meant = min(checks, key=lambda check: _rank(env, text, check))
    if meant.outcome in ("skipped", "undecided"):
        raise NoEvidenceError(meant.message)
    faults = {_values(check) for check in checks if check.outcome == "violation"}
    notes = ("several facts that fit the question break the rule",) if len(faults) > 1 else ()
    return PreparedCase(env, meant, whole, notes)


def _checks(env: Environment, rule: str, fact: Fact) -> list[Check]:
    if rule == "0126" and fact.dimensions:
        return []
    name = CaseName(
        rule=rule,
        concept=fact.concept,
        period=str(fact.period),
        dimensions=[Dimension(axis=axis, member=member) for axis, member in fact.dimensions],
        unit=fact.unit,
    )
    try:
        return find_checks(env, name)
    except UsageError:
        return []


def _rank(env: Environment, text: Slice, check: Check) -> tuple[object, ...]:
    """Of the facts that fit the question, prefers a wrong one, then one that the statement
    shows."""
    fact = check.fact
    assert fact
    axis = fact.dimensions[0][0] if fact.dimensions else check.case.axis
    off_the_rules_axes = check.case.rule == "0117" and local_name(axis or "") not in ADDITIVE_AXES
    in_text = any(f.value == fact.value and f.period == fact.period for f in text.filing.facts)
    shown = not fact.dimensions or any(cube.holds(fact) for cube in env.cubes)
    return (
        off_the_rules_axes,
        _PRECEDENCE[check.outcome],
        not in_text,
        not shown,
        len(fact.dimensions),
        check.outcome == "skipped",
        fact.id,
    )


def _values(check: Check) -> tuple[object, ...]:
    return check.fact and check.fact.value, check.expected


def _with_other_list(posed: PreparedCase) -> PreparedCase:
    """With another year's list, a concept's absence decides nothing: lists change each year."""
    taxonomy, fact = posed.env.taxonomy, posed.check.fact
    assert fact
    negative = any(f.value is not None and f.value < 0 for f in posed.env.breakdown(fact))
    if negative and fact.concept not in taxonomy.non_negative:
        raise NoEvidenceError("rule 0015's list for the filing's year is not at hand")
    note = f"rule 0015's list for {taxonomy.year} stood in for the filing's own"
    return posed._replace(notes=(*posed.notes, note))
