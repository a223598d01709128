"""A filing's checks, indexed for the search and rerun for its proofs."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from auditflow.environment import Environment
from auditflow.rules.model import Case, Check, Relation, Rule
from auditflow.rules.sweep import sweep
from auditflow.verification.causes.repairs import Repair, facts_in
from auditflow.verification.causes.sums import content, foots, sums_holding
from auditflow.xbrl.values import Fact


class Books:
    def __init__(self, env: Environment, rules: Sequence[Rule], asked: Check | None = None) -> None:
        """An `asked` check is taken as failed, whatever its rule says."""
        self.env = env
        self._sweeps = [sweep(env, rule) for rule in rules]
        checks = {case: check for swept in self._sweeps for case, check in swept.checks.items()}
        if asked:
            checks[asked.case] = asked._replace(outcome="violation")
        self.relations = {
            case: check.relation
            for case, check in checks.items()
            if check.relation and check.outcome in ("violation", "consistent")
        }
        self.failed = {c: checks[c] for c in self.relations if checks[c].outcome == "violation"}
        self._holding: dict[int, list[Case]] = {}
        for case, relation in self.relations.items():
            for fact in facts_in(relation):
                self._holding.setdefault(fact.id, []).append(case)

    def checks_holding(self, fact: Fact) -> Sequence[Case]:
        return self._holding.get(fact.id, ())

    def equations_holding(self, fact: Fact) -> list[Relation]:
        """The rules' and the filing's own, each once."""
        checked = (self.relations[case] for case in self.checks_holding(fact))
        declared = (found.relation for found in sums_holding(self.env, fact))
        equations = (r for r in (*checked, *declared) if r.comparison == "=")
        return list({content(relation): relation for relation in equations}.values())

    def is_cleared(self, fact: Fact) -> bool:
        return any(map(foots, self.equations_holding(fact)))

    def prove(self, repair: Repair, repaired: Environment) -> list[Case]:
        """Run the rules again. The findings that are gone; none if anything got worse.

        A rule that never looked at what the repair changes is spared, unless a fact appears
        in a new place, where any rule may have been looking for one.
        """
        resolved: list[Case] = []
        touched = _touched(repair)
        for before, subjects in zip(self._sweeps, self._subjects, strict=True):
            if touched.isdisjoint(subjects) and not repair.places_facts:
                continue
            after = sweep(repaired, before.rule)
            if after.reason and not before.reason and after.status != "not_applicable":
                return []
            was, now = (
                dict.fromkeys(c for c, check in s.checks.items() if check.outcome == "violation")
                for s in (before, after)
            )
            if now.keys() - was.keys():
                return []
            resolved += [case for case in was if case not in now]
        return resolved

    @cached_property
    def _subjects(self) -> list[set[str | None]]:
        """The concepts and statements that each rule looked at."""
        return [
            {subject for check in swept.checks.values() for subject in _looked_at(check)}
            for swept in self._sweeps
        ]


def _looked_at(check: Check) -> Iterator[str | None]:
    yield from (check.case.concept, check.case.statement)
    yield from (fact.concept for fact in check.related)
    yield from (name for arc in check.path for name in (arc.source, arc.target))
    if check.relation:
        yield from (fact.concept for fact in facts_in(check.relation))


def _touched(repair: Repair) -> set[str]:
    arcs = (*repair.removed, *repair.added)
    names = {name for arc in arcs for name in (arc.role, arc.source, arc.target)}
    return names | {change.after.concept for change in repair.changes}
