"""What a repair does to the filing's sums, bounds and ties, as log odds for it or against."""

from collections.abc import Hashable, Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.causes.checks import CheckIndex, evidence_key
from auditflow.causes.printed import DATES
from auditflow.causes.repairs import Clue, Repair, surprisal
from auditflow.causes.wording import name_sum
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.footing import foots, gap
from auditflow.environment.relation import Relation, substituted
from auditflow.environment.sums import Sum, sums_around
from auditflow.rules.catalog import is_tie
from auditflow.rules.model import Case, Check
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.sums import is_telling
from auditflow.rules.tieout.ties import history, page
from auditflow.xbrl.values import CALCULATION, DOMAIN_MEMBER, Fact

_SIGN_MET = 6.0
_INEXACT = 1.5  # most statements foot to the last digit
_CONFLICT = 4.0
_PAGE = 8.0
_AS_FILED = 6.0
_ECHO = 1.0  # a sum that mostly repeats another that is counted


class Arithmetic(NamedTuple):
    clues: list[Clue]
    closed: list[Relation]  # the equations that start to hold, but for those that repeat another
    is_witnessed: bool  # the page, an earlier filing or another tag gives the new value
    widens: bool  # the gap of a finding that stays, or of a sum that all but foots


def breaks_a_check(checks: CheckIndex, repair: Repair, failed: Relation | None) -> bool:
    """A cheap test that rules out most hopeless repairs before their proof.

    A rule may excuse a bound that fails, so a broken bound does not rule out the repair of a sum.
    """
    closes_a_sum = failed is None or failed.comparison == "="
    return any(
        before.holds and not after.holds
        for _, before, after in _revalued_checks(checks, repair)
        if before.comparison == "=" or before.basis == "sign" or not closes_a_sum
    )


def arithmetic(checks: CheckIndex, repair: Repair, repaired: Environment) -> Arithmetic | None:
    """None if a sum that foots now would not."""
    env = checks.env
    before = _affected_sums(env, repair)
    after = before if repair.renamed else _affected_sums(repaired, repair)
    pairs = [(before.get(key), after.get(key)) for key in before | after]
    clues: dict[Hashable, Clue] = {}
    witnesses = [*_duplicate_clues(env, repair, repaired), *_page_clues(checks, repair)]
    for case, old, new in _revalued_checks(checks, repair):
        is_met = new.holds and not old.holds
        if case.rule == history.RULE.number:
            witnesses += [Clue(_AS_FILED, "It then agrees with the earlier filing.")] * is_met
        if old.comparison == "=" and (old.terms or case.rule != history.RULE.number):
            pairs.append((Sum(old, case.statement, case.axis), Sum(new, case.statement, case.axis)))
        elif is_met and old.basis == "sign":
            clues[evidence_key(old)] = Clue(_SIGN_MET, "")
    gained: dict[Hashable, tuple[float, Sum]] = {}
    for was, now in (pair for pair in pairs if pair[0] != pair[1]):
        footed, will_foot = (bool(found and _agrees(found.relation)) for found in (was, now))
        # A new "sum" of one part only repeats the amount.
        if now and will_foot and not footed and (was or now.relation.terms[1:]):
            miss = gap(was.relation) if was else now.relation.total.amount
            gained.setdefault(evidence_key(now.relation), (_strength(now.relation, miss), now))
        elif was and footed and not will_foot:
            total, terms = was.relation.total, was.relation.terms
            # Members need not add up, so among many some do by chance.
            odds = 1000 if was.relation.basis == "dimension" else 10
            if now and terms[1:] and is_telling(total, terms, odds):
                return None
            strength = _strength(was.relation, gap(now.relation) if now else total.amount)
            text = f"{name_sum(env, was)} foots now, and would not."
            clues.setdefault(evidence_key(was.relation), Clue(-strength - 1, text))
    wider = [was for was, now in pairs if was and now and _widens(checks, was, now)]
    for was in wider[:1]:
        clues["wider"] = Clue(-0.5, f"{name_sum(env, was)} would be further out than it is.")
    closed: list[Relation] = []
    for key, (strength, found) in sorted(gained.items(), key=lambda each: -each[1][0]):
        is_echo = any(_overlap(found.relation, other) for other in closed)
        closed += [] if is_echo else [found.relation]
        weight = min(strength, _ECHO) if is_echo else strength
        clues[key] = Clue(weight, f"{name_sum(env, found)} then foots.")
    is_witnessed = any(clue.weight >= _CONFLICT for clue in witnesses)
    return Arithmetic([*clues.values(), *witnesses], closed, is_witnessed, bool(wider))


def _widens(checks: CheckIndex, was: Sum, now: Sum) -> bool:
    total = was.relation.total
    failed = (checks.relations[case] for case in checks.involving(total) if case in checks.failed)
    is_finding = any(evidence_key(r) == evidence_key(was.relation) for r in failed)
    # A sum that is no finding counts where it all but foots.
    is_near = was.relation.terms[1:] and not _agrees(was.relation)
    before, after = abs(gap(was.relation)), abs(gap(now.relation))
    return after > 2 * before if is_finding else bool(is_near and after > 1000 * before)


def _agrees(relation: Relation) -> bool:
    """A ratio's denominator is rounded too, but a rule's loose tolerance shows nothing."""
    is_close = relation.per and 50 * relation.difference <= abs(relation.total.amount)
    return foots(relation) or bool(is_close and relation.holds)


def _overlap(one: Relation, other: Relation) -> bool:
    own, theirs = ({fact.id for fact in r.facts if fact.amount} for r in (one, other))
    return 2 * (len(own & theirs) - 1) >= max(min(len(own), len(theirs)) - 1, 1)


def _revalued_checks(
    checks: CheckIndex, repair: Repair
) -> Iterator[tuple[Case, Relation, Relation]]:
    """The checks' relations before and after, where nothing changes in them but values."""
    facts = [new for old, new in repair.changes if old and aspects(old) == aspects(new)]
    is_in_conflict = any(len(checks.env.aligned(fact)) > 1 for fact in facts)
    of_signs = all(fix.kind == "sign" for fix in repair.fixes)
    held: dict[Case, list[Fact]] = {}
    for fact in facts:
        for case in checks.involving(fact):
            held.setdefault(case, []).append(fact)
    for case, own in held.items():
        old = checks.relations[case]
        is_rebuilt = repair.restructures or is_in_conflict
        if is_rebuilt and old.basis not in ("sign", "identity"):
            continue
        # Many ties take their signs from labels, or from whatever makes them hold. Where signs
        # change, only finding the ties again can tell whether one breaks.
        is_inferred = is_tie(case.rule) and old.basis == "identity" and len(old.terms) > 1
        if not (old.holds and is_tie(case.rule) and (repair.arcs or (is_inferred and of_signs))):
            yield case, old, substituted(old, own)


def _affected_sums(env: Environment, repair: Repair) -> dict[Hashable, Sum]:
    """The filing's sums that the repair can affect. Of duplicate totals, one that fails."""
    facts = [fact for change in repair.changes for fact in change if fact]
    for arc in repair.arcs:
        if arc.arcrole == CALCULATION:
            facts += env.numbers_of(arc.source)
        elif arc.arcrole == DOMAIN_MEMBER:
            facts += [f for f in env.facts if any(m == arc.target for _, m in f.dimensions)]
    sums: dict[Hashable, Sum] = {}
    for fact in {(fact.concept, fact.period, fact.unit): fact for fact in facts}.values():
        for found in sums_around(env, fact):
            kept = sums.setdefault(key := found.key, found)
            if kept is not found and foots(kept.relation):
                sums[key] = found
    return sums


def _strength(relation: Relation, miss: Decimal) -> float:
    left = gap(relation)
    return max(surprisal(relation, miss) - surprisal(relation, left) - _INEXACT * bool(left), 0.5)


def _duplicate_clues(env: Environment, repair: Repair, repaired: Environment) -> Iterator[Clue]:
    facts = {aspects(fact): fact for change in repair.changes for fact in change if fact}
    for fact in () if repair.renamed else facts.values():
        was, now = (len(state.aligned(fact)) > 1 for state in (env, repaired))
        if was and not now:
            yield Clue(_CONFLICT, "It ends a conflict between two values for one fact.")
        elif now and not was:
            yield Clue(-_CONFLICT, "It gives one fact two values.")


def _page_clues(checks: CheckIndex, repair: Repair) -> Iterator[Clue]:
    """Once for each thing that looked wrong with a figure by itself, and that is put right."""
    met: dict[Case, Check] = {}
    for fix in repair.fixes:
        for old, new in fix.changes:
            for check in checks.oddities(old) if old else ():
                if old and _answers(check, fix.kind, old, new):
                    met[check.case] = check
    for check in met.values():
        if check.case.rule == page.RULE.number:
            weight = _PAGE + min(log_odds(check.indicators), 0)
            yield Clue(weight, "The tag then says what the page prints.")
        else:
            weight = max(1.0, min(log_odds(check.indicators) + 2, _CONFLICT - 0.5))
            yield Clue(weight, "The figure looks wrong by itself.")


def _answers(check: Check, kind: str, old: Fact, new: Fact) -> bool:
    if check.case.code == DATES:
        return old.period != new.period
    if check.case.rule == page.RULE.number or kind != "scale":
        return kind in ("sign", "scale") and check.expected == new.value
    # A guess from a figure's size may be off by a power of ten, but not in its direction.
    expected = abs(new.amount if check.expected is None else check.expected)
    return (expected - abs(old.amount)) * (abs(new.amount) - abs(old.amount)) > 0
