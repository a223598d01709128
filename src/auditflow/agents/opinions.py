"""What a junior's evidence supports. Only tools' results count here, never what it claims."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from auditflow.agents.state import AuditorState
from auditflow.aggregation.dempster import VACUOUS, Mass
from auditflow.aggregation.masses import Evidence, mass_of, mass_of_weight
from auditflow.tools.checkers import CheckResult
from auditflow.tools.numerical import Corroboration, Recomputation
from auditflow.tools.weighing import NumbersWeighing, StructureWeighing, Weighing
from auditflow.verification.review import Objection, Work
from auditflow.xbrl.amounts import grouped

# A gap of up to this many times what rounding explains may still be within a rule's tolerance.
_DOUBTFUL_MULTIPLE = 6


class Opinion(NamedTuple):
    summary: str
    evidence: Evidence | None = None  # None: the junior abstains
    reported: str | None = None
    expected: str | None = None
    weight: float | None = None  # in place of `evidence`, on a tie that fails

    @property
    def mass(self) -> Mass:
        if self.weight is not None:
            return mass_of_weight(self.weight)
        return mass_of(self.evidence) if self.evidence else VACUOUS


def opinion(state: AuditorState, cited: bool) -> Opinion | None:
    """None while evidence that the role needs is lacking."""
    if state.weighs:
        kind = StructureWeighing if state.role == "compliance" else NumbersWeighing
        weighed = state.evidence(kind, cited)
        return _from_weighing(weighed) if weighed else None
    if state.role == "compliance":
        checked = state.evidence(CheckResult, cited)
        return _from_checker(checked) if checked else None
    redone, context = state.evidence(Recomputation, cited), state.evidence(Corroboration, cited)
    return _from_recomputation(redone, context) if redone and context else None


def work_of(state: AuditorState) -> Work:
    """What the senior reviews."""
    evidence = None
    if supported := opinion(state, cited=True):
        amounts = {"reported": supported.reported, "expected": supported.expected}
        evidence = {"verdict": supported.mass.verdict, **amounts}
    return Work(state.role, state.round, state.case, state.steps, state.required_tools, evidence)


def accepted_opinion(state: AuditorState, objections: Sequence[Objection]) -> Opinion:
    """Work that is still faulty after the last round counts for nothing."""
    if objections or (report := state.report) is None:
        return Opinion(f"No acceptable report: {'; '.join(o.text for o in objections)}.")
    if supported := opinion(state, cited=True):
        return supported
    # Only with the checker withheld: then there is nothing but the junior's word.
    evidence = Evidence(report.verdict == "violation", clearance=0.0)
    stated = None if report.verdict == "undecided" else evidence
    return Opinion("No checker confirms this.", stated, report.reported, report.expected)


def _from_weighing(weighed: Weighing) -> Opinion:
    values = weighed.fact.value if weighed.fact else None, weighed.expected
    if weighed.holds is None:
        return Opinion("The tie could not be tested.", None, *values)
    if weighed.holds:
        return Opinion("The tie holds.", Evidence(violated=False), *values)
    said = " ".join(indicator.says for indicator in weighed.indicators)
    return Opinion(said or "Abstains: nothing speaks either way.", None, *values, weighed.weight)


def _from_checker(result: CheckResult) -> Opinion:
    values = result.fact.value if result.fact else None, result.expected
    if result.verdict == "undecided":
        return Opinion("The rule's checker could not decide.", None, *values)
    violated = result.verdict == "violation"
    evidence = Evidence(
        violated,
        from_checker=True,
        conflicting_duplicates=result.conflicting_duplicates,
        partly_read=result.partly_read,
    )
    summary = f"The rule's checker {'fails' if violated else 'passes'}."
    if (sums := result.arithmetic) and (violated or sums.comparison == "="):
        low, high = sorted((Decimal(sums.gap), Decimal(sums.tolerance)))
        clearance = float(1 - low / high) if high else 1.0
        evidence = evidence._replace(clearance=clearance, missing_parts=bool(sums.absent))
        if sums.parts:
            summary += f" The gap is {grouped(sums.gap)}; it allows {grouped(sums.tolerance)}."
    return Opinion(summary, evidence, *values)


def _from_recomputation(redone: Recomputation, context: Corroboration) -> Opinion:
    if redone.foots is None or redone.gap is None or redone.room is None:
        return Opinion("Abstains: there is no second line of evidence.")
    periods, explanation = context.other_periods, innocent_explanation(context)
    footing = sum(period.foots for period in periods)
    gap, doubtful = Decimal(redone.gap), _DOUBTFUL_MULTIPLE * Decimal(redone.room)
    evidence = Evidence(
        violated=not redone.foots,
        clearance=max(0.0, float(1 - doubtful / gap)) if gap else 1.0,
        missing_parts=0 < len(redone.facts) < redone.declared_parts,
        conflicting_duplicates=redone.conflicting_duplicates,
        explained=explanation is not None,
        corroboration=1.0 if context.slips else footing / max(1, len(periods)),
    )
    if explanation:
        summary = explanation
    elif redone.foots:
        summary = "The numbers hold within their rounding."
    else:
        failure = "The numbers differ" if redone.facts else "The value is out of bounds"
        summary = f"{failure} by {grouped(gap)}; rounding could explain {grouped(redone.room)}."
    if periods:
        others = "the other period" if len(periods) == 1 else f"{len(periods)} other periods"
        count = "passes in" if footing == len(periods) else f"passes in {footing} of"
        summary += f" The same test {count if footing else 'also fails in'} {others}."
    return Opinion(summary, evidence, redone.reported, redone.computed if redone.facts else None)


def innocent_explanation(context: Corroboration) -> str | None:
    """Why the numbers may be right although they do not foot as tagged."""
    if context.omitted_lines:
        label = context.omitted_lines[0].fact.label
        return f'The numbers foot with "{label}", a line that the calculation leaves out.'
    if context.footing_duplicates:
        label = context.footing_duplicates[0].label
        return f'The numbers foot with another value that the filing gives for "{label}".'
    if context.lapsed_parts and not context.slips:
        fact = context.lapsed_parts[0].fact
        part = ", ".join([fact.label, *fact.dimensions.values()])
        return f'"{part}" has a value for {fact.period} and none here; it may have gone untagged.'
    return None
