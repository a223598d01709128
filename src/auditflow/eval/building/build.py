"""From folders of filings and of the reference's results to the rows of a set."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.opening import open_submission
from auditflow.errors import AuditError, UsageError
from auditflow.eval import query
from auditflow.eval.answers import KEYS
from auditflow.eval.building import gold
from auditflow.eval.building.gold import Gold
from auditflow.eval.building.variants import versions
from auditflow.eval.building.writer import Origin
from auditflow.eval.choices import Variant
from auditflow.eval.dataset import Row
from auditflow.taxonomy.library import Library
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.submission import read_submission

ORIGIN = (
    "Built by AuditFlow in FinMR's format ({}). It is not FinMR, and its scores are not FinMR's."
)


class CaseFiling(NamedTuple):
    name: str
    env: Environment
    origin: Origin
    violations: list[Gold]
    consistent: list[Gold]


def pair_up(folders: Iterable[tuple[Path, Path]]) -> list[tuple[Path, Path]]:
    """Each `NAME.json` of the reference with the filing `NAME.zip` or `NAME/`."""
    pairs: list[tuple[Path, Path]] = []
    for filings, expected in folders:
        found = [
            (filing, result)
            for result in sorted(expected.glob("*.json"))
            for filing in (filings / f"{result.stem}.zip", filings / result.stem)
            if filing.exists()
        ]
        if not found:
            raise UsageError(f"no NAME.json in {expected} has its NAME.zip in {filings}")
        pairs += {result: (filing, result) for filing, result in found}.values()
    return pairs


def open_source(filing: Path, expected: Path, library: Library) -> CaseFiling:
    reference = gold.read_reference(expected)
    try:
        submission = read_submission(filing)
        env = open_submission(submission, library)
        cases = gold.violations(env, reference), list(gold.consistent(env, reference))
    except AuditError as error:
        raise UsageError(f"{filing}: {error}") from None
    return CaseFiling(f"{filing.parent.name}/{filing.name}", env, Origin.of(submission), *cases)


def build(sources: Sequence[CaseFiling], variant: Variant, seed: int) -> list[Row]:
    """The cases are the same in each variant."""
    chosen = _as_many_consistent(sources, Random(seed))
    rows: list[Row] = []
    for position, source in enumerate(sources):
        cases = source.violations + [gold.placed(source.env, case) for case in chosen[position]]
        dice = Random(f"{seed} {position}")
        dice.shuffle(cases)  # or a case's id would give away its verdict
        for row in (row for case in cases for row in _rows(source, case, variant, dice)):
            rows.append({"id": len(rows), **row})
    if not rows:
        raise UsageError("the reference found nothing under 0015, 0117 or 0126; add filings")
    return rows


def _as_many_consistent(sources: Sequence[CaseFiling], dice: Random) -> list[list[Gold]]:
    """For each rule as many as it has violations, up to half of them near misses."""
    chosen: list[list[Gold]] = [[] for _ in sources]
    for rule in gold.RULES:
        wanted = sum(case.rule == rule for source in sources for case in source.violations)
        pool = [
            (n, c) for n, source in enumerate(sources) for c in source.consistent if c.rule == rule
        ]
        dice.shuffle(pool)
        near = [entry for entry in pool if entry[1].is_near_miss]
        exact = [entry for entry in pool if not entry[1].is_near_miss]
        half = (wanted + 1) // 2
        for position, case in (near[:half] + exact + near[half:])[:wanted]:
            chosen[position].append(case)
    return chosen


def _rows(source: CaseFiling, case: Gold, variant: Variant, dice: Random) -> Iterator[Row]:
    question = query.CaseQuestion(case.fact.concept, case.fact.period)
    values = map(grouped, (case.fact.amount, case.calculated))
    answer = json.dumps(dict(zip(KEYS, values, strict=True)))
    for version in versions(source.env, source.origin, case, variant, dice):
        yield {
            "query": json.dumps(query.join(version.sections, question)),
            "dqc_id": json.dumps(f"DQC_US_{case.rule}"),
            "answer": answer,
            "verdict": case.verdict,
            "near_miss": case.is_near_miss,
            "damage": version.damage,
            "evidence_survived": version.survived,
            "filer": case.fact.entity,
            "filing": source.name,
            "origin": ORIGIN.format(variant.value),
        }
