"""The legitimate reasons for which a number may differ from what was filed before."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property

from auditflow.environment import Environment
from auditflow.environment.footing import foots
from auditflow.environment.history import line_of
from auditflow.environment.relation import Relation
from auditflow.environment.sums import sums_involving
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.earlier.comparisons import Comparison, against
from auditflow.rules.tieout.family import numerical, structural
from auditflow.xbrl.amounts import ONE, ZERO, step
from auditflow.xbrl.values import Dimensions, Fact, Period, local_name, without_axes

# Each outweighs the tie's base rate, even where a slip would fit too.
_EXPLAINS = -12.0

SPLIT = numerical(
    "stock_split", _EXPLAINS, "Shares and amounts per share have changed as by a stock split."
)
RESTATED = structural(
    "restated", _EXPLAINS, "The filing says that it restates or recasts earlier periods."
)
DISCONTINUED = structural(
    "discontinued_operations",
    _EXPLAINS,
    "The filing now shows discontinued operations for that period, which recasts the other lines.",
)
REGROUPED = numerical(
    "lines_regrouped",
    _EXPLAINS,
    "Its total is as filed before and still foots, so lines were merged or split.",
)
RECLASSIFIED = structural(
    "reclassified",
    _EXPLAINS,
    "The filing says that it reclassifies earlier amounts, and this change looks like one.",
)
SIGN_CORRECTED = numerical(
    "sign_changed_and_foots",
    _EXPLAINS,
    "Its total is as filed before and foots with the new sign, so the old sign was the odd one.",
)
ROUNDED = numerical(
    "rounded_differently", _EXPLAINS, "The two differ only as a change in rounding would make them."
)
AS_FILED_EARLIER = numerical(
    "as_in_an_older_filing", _EXPLAINS, "An older filing gave the number that this one gives."
)
OFF_SCALE_THEN = numerical(
    "off_scale_when_filed",
    _EXPLAINS,
    "Older filings give the line at this one's scale, so the last filing had the wrong one.",
)

_MANY = 3  # different changes, which one mistake carried into its totals does not make
_RESTATEMENT_AXES = ("Restatement", "RetrospectiveApplication", "AdjustmentsForError")
_DISCONTINUED = re.compile("(?<!Including)DiscontinuedOperation|OfDisposalGroup")
_SAYS_RESTATED = re.compile(
    r"\bas (?:restated|revised|recast|previously reported)\b|\brestatement of (?:prev|prior)"
    r"|\b(?:been|were|was|has|have) (?:retrospectively )?(?:restated|recast)\b"
    r"|\brevis(?:ed|ion of) (?:\w+ ){0,4}financial statements"
)
_SAYS_RECLASSIFIED = re.compile(
    r"(?:reclassifi|regroup)[^.]{0,200}?\bconform|\breclassifications\b"
)
_MOVEMENT_OR_TERM = re.compile(r"^IncreaseDecreaseIn|(Current|Noncurrent)$")
_COMMON_STOCK = re.compile("CommonStock(Value|Member)|IssuedCapital")
_RESIDUAL = re.compile("Other(?!Comprehensive|Than)")


class Reasons:
    """Judges each changed number beside the others."""

    def __init__(self, env: Environment, comparisons: Sequence[Comparison]) -> None:
        self._env = env
        self._by_fact = {comparison.fact.id: comparison for comparison in comparisons}
        self._changed = [c for c in comparisons if not c.relation.holds]
        self._particular: dict[int, Indicator | None] = {}
        self._has_split = any(c.split != 1 and c.relation.holds for c in comparisons)

    def of(self, changed: Comparison) -> Indicator | None:
        """A recast does not explain what one slip accounts for."""
        return self._of_its_own(changed) or (None if changed.slip else self.recast(changed))

    def recast(self, comparison: Comparison) -> Indicator | None:
        """Why any number of its period may have changed."""
        return self._recasts.get(comparison.fact.period.end)

    def _of_its_own(self, changed: Comparison) -> Indicator | None:
        if (key := changed.fact.id) not in self._particular:
            self._particular[key] = None  # calculations may run in a circle
            self._particular[key] = self._find(changed)
        return self._particular[key]

    def _find(self, changed: Comparison) -> Indicator | None:
        if self._is_shown_as_restated(changed):
            return RESTATED
        if changed.slip is None and _is_rounding(changed):
            return ROUNDED
        if self._has_split and "SharesAuthorized" in changed.fact.concept and not changed.slip:
            return SPLIT
        if reason := self._within_a_total(changed):
            return reason
        if self._is_as_filed_earlier(changed):
            return AS_FILED_EARLIER
        if self._was_off_scale(changed):
            return OFF_SCALE_THEN
        return RECLASSIFIED if self._is_residual(changed) and self._says_reclassified else None

    def _within_a_total(self, changed: Comparison) -> Indicator | None:
        """A wrong number breaks its sum, or changes the total too. Moving an amount between two
        lines does neither, so that needs more support."""
        if not all(self._footing_sums(term.fact) for term in changed.relation.terms):
            return None
        for relation in self._footing_sums(changed.fact):
            if (total := self._by_fact.get(relation.total.id)) is None:
                continue
            if not total.relation.holds:
                if (reason := self._of_its_own(total)) in (REGROUPED, RECLASSIFIED):
                    return reason
                continue
            parts = [(w, self._by_fact.get(fact.id)) for w, fact in relation.terms]
            moved = [(w, part) for w, part in parts if part and not part.relation.holds]
            net = sum((weight * part.change for weight, part in moved), ZERO)
            if abs(net) > len(moved) * step(changed.fact.decimals) / 2:
                if 2 * relation.difference >= abs(net):
                    continue  # it foots only because the change is within the sum's rounding
                if changed.slip == "sign":
                    return SIGN_CORRECTED
                if _is_other(changed.fact) or not self._has_unseen_part(changed, relation):
                    return REGROUPED
                continue
            if self._says_reclassified and self._recurs([part for _, part in moved]):
                return RECLASSIFIED
        return SPLIT if self._has_split and self._offsets_par_value(changed) else None

    def _has_unseen_part(self, changed: Comparison, relation: Relation) -> bool:
        """Company facts lack the filer's own concepts, so an amount may have moved to one."""
        parts = (fact for _, fact in relation.terms if fact.id not in self._by_fact)
        is_own = any(fact.dimensions or not self._env.is_standard(fact.concept) for fact in parts)
        return is_own and changed.filing.origin != "filing"

    def _footing_sums(self, part: Fact) -> list[Relation]:
        relations = (found.relation for found in sums_involving(self._env, part))
        return [r for r in relations if r.total.id != part.id and foots(r)]

    def _offsets_par_value(self, changed: Comparison) -> bool:
        """A split at the same par value moves an amount into common stock."""
        beside = self._by_amount[changed.fact.period.end, abs(changed.change)]
        has_offset = any(other.change == -changed.change for other in beside)
        return has_offset and any(_is_par_value(other.fact) for other in beside)

    def _recurs(self, moved: Sequence[Comparison]) -> bool:
        """An "other" line is on one side of so many moves that it need show no precedent."""
        named = [changed for changed in moved if not _is_other(changed.fact)]
        return all(map(self._moved_elsewhere, named or moved))

    def _moved_elsewhere(self, changed: Comparison) -> bool:
        """Whether the line, or its movement in the cash flows, has changed in another period too,
        here or between two earlier filings."""
        fact, history = changed.fact, self._env.history
        own = _stem(fact)
        for stem, periods in self._periods_changed[fact.dimensions].items():
            if (stem.startswith(own) or own.startswith(stem)) and periods != {fact.period}:
                return True
        line = line_of(fact)
        others = (history.of(line, p) for p in history.periods_of(line) if p != fact.period)
        return any(not against(filed[0].fact, filed[-1]).relation.holds for filed in others)

    def _is_residual(self, changed: Comparison) -> bool:
        """An "other" line takes up what is no longer shown apart. No total has followed it."""
        fact = changed.fact
        if changed.slip or not _is_other(fact):
            return False
        if self._by_amount[fact.period.end, abs(changed.change)][1:]:
            return False
        return all(foots(found.relation) for found in sums_involving(self._env, fact))

    def _is_as_filed_earlier(self, changed: Comparison) -> bool:
        fact = changed.fact
        filed = self._env.history.of(line_of(fact), fact.period)
        exact = (each for each in filed if each.fact.decimals >= fact.decimals)
        return changed.split == 1 and any(against(fact, each).relation.holds for each in exact)

    def _was_off_scale(self, changed: Comparison) -> bool:
        history, line = self._env.history, line_of(changed.fact)
        filed = (each for period in history.periods_of(line) for each in history.of(line, period))
        older = [e.fact.amount for e in filed if e.fact.amount and e.filing != changed.filing]
        now, then = changed.fact.amount, changed.relation.constant
        if changed.is_to_date or not (older and now and then):
            return False
        return all(
            _digits_apart(now, each) <= 1 and _digits_apart(then, each) >= 3 for each in older
        )

    def _is_shown_as_restated(self, changed: Comparison) -> bool:
        """The filing gives the old number beside the new, as previously reported."""
        fact, before = changed.fact, changed.relation.computed
        return any(
            other.value == before and without_axes(other.dimensions, axis) == fact.dimensions
            for other in self._env.breakdown(fact)
            for axis in filter(_is_restatement, other.axes)
        )

    @cached_property
    def _recasts(self) -> dict[date | None, Indicator]:
        changes: dict[date | None, set[Decimal]] = {}
        for changed in self._changed:
            if not (self._of_its_own(changed) or changed.slip):
                changes.setdefault(changed.fact.period.end, set()).add(abs(changed.change))
        if sum(map(len, changes.values())) < _MANY:
            return {}
        found = {}
        for end in changes:
            if end in self._newly_discontinued:
                found[end] = DISCONTINUED
            elif self._says_restated:
                found[end] = RESTATED
        return found

    @cached_property
    def _newly_discontinued(self) -> set[date | None]:
        """The periods that now have such amounts, or other ones than before."""
        ends = set()
        for fact in self._env.facts:
            if fact.value and _DISCONTINUED.search(fact.concept) and not fact.dimensions:
                known = self._by_fact.get(fact.id)
                if known is None or not known.relation.holds:
                    ends.add(fact.period.end)
        return ends

    @cached_property
    def _says_restated(self) -> bool:
        flag = self._env.cover_fact("DocumentFinStmtErrorCorrectionFlag")
        if flag and flag.text in ("true", "1"):
            return True
        axes = {axis for fact in self._env.facts for axis in fact.axes}
        return any(map(_is_restatement, axes)) or self._says(_SAYS_RESTATED)

    @cached_property
    def _says_reclassified(self) -> bool:
        return self._says(_SAYS_RECLASSIFIED)

    def _says(self, words: re.Pattern[str]) -> bool:
        def search() -> bool:
            return any(words.search(fact.text.lower()) for fact in self._env.facts if fact.text)

        return self._env.remember_structure(("says", words.pattern), search)

    @cached_property
    def _by_amount(self) -> dict[tuple[date | None, Decimal], list[Comparison]]:
        found: dict[tuple[date | None, Decimal], list[Comparison]] = {}
        for changed in self._changed:
            found.setdefault((changed.fact.period.end, abs(changed.change)), []).append(changed)
        return found

    @cached_property
    def _periods_changed(self) -> dict[Dimensions, dict[str, set[Period]]]:
        found: dict[Dimensions, dict[str, set[Period]]] = {}
        for fact in (changed.fact for changed in self._changed):
            lines = found.setdefault(fact.dimensions, {})
            lines.setdefault(_stem(fact), set()).add(fact.period)
        return found


def _is_rounding(changed: Comparison) -> bool:
    """The last digit was adjusted so that a column foots; or the company facts, which give no
    precision, have a round number."""
    fact, before, size = changed.fact, changed.relation.computed, abs(changed.change)
    if size <= changed.relation.tolerance + max(changed.split, ONE) * step(fact.decimals):
        return size <= abs(before) / 10
    if changed.filing.origin == "filing" or size > abs(before) / 20:
        return False
    coarse = Decimal(1).scaleb(int(changed.relation.constant.normalize().as_tuple().exponent))
    return coarse >= 100 * step(fact.decimals) and size <= coarse / 2


def _digits_apart(one: Decimal, other: Decimal) -> int:
    return abs(one.adjusted() - other.adjusted())


def _is_restatement(axis: str) -> bool:
    return local_name(axis).startswith(_RESTATEMENT_AXES)


def _is_par_value(fact: Fact) -> bool:
    return fact.unit != "shares" and any(map(_COMMON_STOCK.match, _names(fact)))


def _is_other(fact: Fact) -> bool:
    return any(map(_RESIDUAL.search, _names(fact)))


def _names(fact: Fact) -> list[str]:
    return [local_name(name) for name in (fact.concept, *(m for _, m in fact.dimensions))]


def _stem(fact: Fact) -> str:
    return _MOVEMENT_OR_TERM.sub("", local_name(fact.concept))
