"""The checks on a filing, the rules' and the ties', indexed by fact."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property

from auditflow.causes.ties import NoTies, Ties, tie_key
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.facts import grouped_by
from auditflow.environment.footing import foots
from auditflow.environment.relation import Relation
from auditflow.environment.sums import sums_involving
from auditflow.rules.catalog import is_tie
from auditflow.rules.kit import Rule
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import sweep
from auditflow.xbrl.values import Fact

DEPRECATED = "0018"


def evidence_key(relation: Relation) -> Hashable:
    """Equal for a sum that two statements both declare, so that it counts once."""
    facts = frozenset(aspects(f) for f in relation.facts if f.amount)
    return relation.comparison, facts, relation.constant


class CheckIndex:
    def __init__(
        self,
        env: Environment,
        rules: Sequence[Rule],
        asked: Check | None = None,
        findings: Collection[Case] = (),
        with_ties: bool = False,
    ) -> None:
        """An `asked` check is taken as failed, whatever its rule says. A tie that fails is
        evidence, and is to be repaired only if it is among `findings`."""
        self.env, self.rules, self.with_ties = env, rules, with_ties
        self.ties = Ties(env) if with_ties else NoTies(env)
        # A validator reads files, so it cannot try an edit that is only in memory.
        own = (rule for rule in rules if not (rule.family.is_validator or rule.family.is_evidence))
        self.sweeps = [sweep(env, rule) for rule in own]
        checks = {case: check for swept in self.sweeps for case, check in swept.checks.items()}
        failing = self.ties.failing
        checks |= {check.case: check for check in failing if check.case in findings}
        if asked:
            checks[asked.case] = asked._replace(outcome="violation")
        self.violations = {case: c for case, c in checks.items() if c.outcome == "violation"}
        self.relations = {
            case: check.relation
            for case, check in checks.items()
            if check.relation and check.outcome in ("violation", "consistent")
        }
        self.failed = {c: checks[c] for c in self.relations if checks[c].outcome == "violation"}
        self._add_ties(failing)
        self._by_fact: dict[int, list[Case]] = {}
        for case, relation in self.relations.items():
            for fact in relation.facts:
                self._by_fact.setdefault(fact.id, []).append(case)

    def _add_ties(self, failing: Sequence[Check]) -> None:
        lines = {fact.concept for check in self.violations.values() for fact in figures_of(check)}
        known = {(evidence_key(r), r.holds) for r in self.relations.values()}
        for tie in (*failing, *self.ties.holding_on(lines)):
            if tie.relation and (evidence_key(tie.relation), tie.relation.holds) not in known:
                self.relations.setdefault(tie.case, tie.relation)

    def of_copy(self, copy: Environment, check: Check) -> tuple["CheckIndex", Check] | None:
        """The checks on an edited copy, and this one among them, if it still fails there."""
        if is_tie(check.case.rule):
            same = (c for c in Ties(copy).failing if c.relation and tie_key(c) == tie_key(check))
            left = next(same, None)
        else:
            rule = next(rule for rule in self.rules if rule.number == check.case.rule)
            left = sweep(copy, rule).checks.get(check.case)
        if left is None or left.outcome != "violation":
            return None
        return CheckIndex(copy, self.rules, None, [left.case], self.with_ties), left

    def involving(self, fact: Fact) -> Sequence[Case]:
        return self._by_fact.get(fact.id, ())

    def oddities(self, fact: Fact) -> list[Check]:
        """The failed ties that need no sum: the page's, and those of a figure's size and sign."""
        tags = (tag for tag in self.env.duplicates(fact) if tag.value == fact.value)
        return [check for tag in tags for check in self._oddities.get(tag.id, ())]

    @cached_property
    def _oddities(self) -> dict[int, list[Check]]:
        found: dict[int, list[Check]] = {}
        for check in self.ties.failing:
            if check.fact and not check.relation:
                found.setdefault(check.fact.id, []).append(check)
        return found

    def equations_involving(self, fact: Fact) -> list[Relation]:
        """Those that a rule checks and those that the filing declares, each once."""
        checked = (self.relations[case] for case in self.involving(fact))
        declared = (found.relation for found in sums_involving(self.env, fact))
        equations = (r for r in (*checked, *declared) if r.comparison == "=")
        return list({evidence_key(relation): relation for relation in equations}.values())

    def is_cleared(self, fact: Fact) -> bool:
        """Whether the fact is in a sum that foots."""
        return any(map(foots, self.equations_involving(fact)))

    def in_other_columns(self, relation: Relation) -> Iterator[Relation]:
        """The same sum for other periods and members."""
        total, shape = relation.total, _shape(relation)
        lines = grouped_by(self.env.numbers_of(total.concept), lambda fact: fact.dimensions)
        others = [*lines.pop(total.dimensions, ()), *(f for line in lines.values() for f in line)]
        for other in (fact for fact in others[:12] if aspects(fact) != aspects(total)):
            for found in self.equations_involving(other):
                own = _shape(found)
                if found.total.id == other.id and 2 * len(own & shape) > len(own | shape):
                    yield found


def _shape(relation: Relation) -> set[Hashable]:
    """Its parts, whatever the column."""
    shared = set(relation.total.dimensions)
    return {(w, fact.concept, frozenset(fact.dimensions) - shared) for w, fact in relation.terms}


def figures_of(check: Check) -> list[Fact]:
    if check.relation:
        return check.relation.facts
    return [f for f in (check.fact, *check.related) if f and f.value is not None]


def can_have_a_cause(check: Check) -> bool:
    is_on_figure = is_tie(check.case.rule) and bool(check.fact and check.fact.value)
    return bool(check.relation) or is_on_figure or check.case.rule == DEPRECATED
