"""Merging the official validators' checks with ours: one finding where both report a fault."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.results.validators import ValidatorOpinion
from auditflow.rules.kit import DQC
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep, sweep
from auditflow.rules.validity import VALIDITY
from auditflow.rules.validity.official import RULES
from auditflow.xbrl.messages import ValidatorName, ValidatorRun
from auditflow.xbrl.values import local_name


class Merged(NamedTuple):
    checks: list[Check]  # those that only a validator made
    opinions: dict[Case, list[ValidatorOpinion]]  # on those, and on ours


def merged(env: Environment, sweeps: Sequence[Sweep]) -> Merged:
    """`sweeps` are of our own rules."""
    known = [c for swept in sweeps for c in swept.checks.values() if c.outcome == "violation"]
    ours = {swept.rule.number: swept for swept in sweeps}
    result = Merged([], defaultdict(list))
    for name, run in env.filing.validator_runs.items():
        made = sweep(env, RULES[name]).checks.values()
        theirs = [check for check in made if check.outcome == "violation"]
        pairs = _pairs(theirs, [*known, *result.checks])
        seen = {_fault(check) for check in theirs if check.case in pairs}
        for check in theirs:
            if same := pairs.get(check.case):
                result.opinions[same.case].append(_confirming(env, name, check, same))
            elif _fault(check) not in seen:
                seen.add(_fault(check))
                result.checks.append(check)
                result.opinions[check.case].append(_alone(name, check, ours.values()))
        confirmed = {same.case for same in pairs.values()}
        # One such message may stand for several of our findings.
        unplaced = {check.case.code for check in theirs if _is_of_no_fact(check)}
        for check in (c for c in known if c.case not in confirmed and c.case.code not in unplaced):
            if _was_run(name, run, ours[check.case.rule], check):
                result.opinions[check.case].append(_silent(name))
    return result


def _fault(check: Check) -> Hashable:
    """XULE repeats a message for each duplicate of a fact."""
    if not (check.reported and check.case.code.startswith(DQC.prefix)):
        return check.case
    return check.case.code, *_same_fact(check), check.reported.text


def _pairs(theirs: Sequence[Check], ours: Sequence[Check]) -> dict[Case, Check]:
    """One of ours for each of theirs, the closest matches first."""
    pairs: dict[Case, Check] = {}
    free = {check.case: check for check in ours}
    for keys in (_same_words, _same_fact, _same_evidence, _same_concept, _same_name, _same_code):
        index: dict[Hashable, list[Case]] = defaultdict(list)
        for check in reversed(free.values()):
            for key in keys(check):
                index[check.case.code, key].append(check.case)
        for check in (each for each in theirs if each.case not in pairs):
            lists = (index.get((check.case.code, key), []) for key in keys(check))
            if case := next(
                filter(None, (_next_free(each, free.__contains__) for each in lists)), None
            ):
                pairs[check.case] = free.pop(case)
    return pairs


def _next_free(cases: list[Case], is_free: Callable[[Case], bool]) -> Case | None:
    while cases and not is_free(cases[-1]):
        cases.pop()
    return cases[-1] if cases else None


def _same_words(check: Check) -> Iterable[Hashable]:
    return [(check.reported.text, check.reported.place())] if check.reported else []


def _same_fact(check: Check) -> Iterable[Hashable]:
    """Or a duplicate of it."""
    case = check.case
    return [(case.concept, case.period, case.dimensions, case.unit)]


def _same_evidence(check: Check) -> Iterable[Hashable]:
    """XULE picks at random the member, or the period, on which some rules report."""
    facts = (check.fact, *check.related, *(check.relation.facts if check.relation else ()))
    return [(fact.concept, fact.period, fact.dimensions) for fact in facts if fact]


def _same_concept(check: Check) -> Iterable[Hashable]:
    """A fault of structure is the same on whichever of the concept's facts it is reported."""
    return [] if check.relation or not check.case.concept else [check.case.concept]


def _same_name(check: Check) -> Iterable[Hashable]:
    if check.reported:
        return re.findall(r"\w+", check.reported.text) if _is_of_no_fact(check) else []
    return [local_name(check.case.concept)] if check.case.concept else []


def _same_code(check: Check) -> Iterable[Hashable]:
    return [None] if not check.reported or _is_of_no_fact(check) else []


def _is_of_no_fact(check: Check) -> bool:
    """The DQC's rules put such a message on the form's type, and name its subject in words."""
    case = check.case
    return case.code.startswith(DQC.prefix) and case.concept in (None, "dei:DocumentType")


def _confirming(
    env: Environment, name: ValidatorName, theirs: Check, ours: Check
) -> ValidatorOpinion:
    fact, elsewhere = theirs.fact, None
    if fact and ours.fact and not _is_of_no_fact(theirs) and _same_fact(theirs) != _same_fact(ours):
        members = "".join(f", {env.label(member)}" for _, member in fact.dimensions)
        elsewhere = f"It reports this on {env.label(fact.concept)}{members}, {fact.period}."
    return _opinion(name, theirs).model_copy(update={"disagreement": elsewhere})


def _alone(name: ValidatorName, check: Check, ours: Iterable[Sweep]) -> ValidatorOpinion:
    code, disagreement = check.case.code, None
    for swept in (swept for swept in ours if swept.rule.family == DQC):
        if code.startswith(swept.rule.code("")):
            is_open = swept.reason and swept.status != "not_applicable"
            did = "could not check everything" if is_open else "does not report this"
            disagreement = f"AuditFlow's own rule {swept.rule.number} {did}."
    update = {"agreement": "validator_only", "disagreement": disagreement}
    return _opinion(name, check).model_copy(update=update)


def _opinion(name: ValidatorName, check: Check) -> ValidatorOpinion:
    assert check.reported and check.reported.level != "info"
    level, text = check.reported.level, check.reported.text
    return ValidatorOpinion(validator=name, agreement="confirmed", level=level, message=text)


def _was_run(name: ValidatorName, run: ValidatorRun, swept: Sweep, check: Check) -> bool:
    if swept.rule.family == VALIDITY:
        return name == "edgar" and run.is_conclusive
    parts = check.case.code.split(".")
    return any(".".join(parts[:end]) in run.rules for end in range(1, len(parts) + 1))


def _silent(name: ValidatorName) -> ValidatorOpinion:
    said = "It ran this check, and does not report this."
    return ValidatorOpinion(validator=name, agreement="not_reported", disagreement=said)
