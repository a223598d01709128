"""Plants one wrong number at a time in real filings' files, and audits each copy with all rules.

    python benchmarks/tieout.py FILINGS --seed 2

It uses only the filers that tieout_fit.py holds out.
"""

import argparse
import random
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import auditflow
from auditflow.audit import load
from auditflow.eval.planted.slips import TYPED, planted, slips
from auditflow.eval.planted.splits import filer_of, is_held_out
from auditflow.results import Finding


class Judged(NamedTuple):
    """The probability that a failed tie is a wrong number, by each auditor."""

    compliance: float
    forensic: float
    fused: float


class Trial(NamedTuple):
    kind: str
    on_face: bool
    is_inline: bool
    is_tied: bool  # and the slip is material
    is_caught: bool
    is_in_focus: bool
    judged: Judged | None


class Outcome(NamedTuple):
    trials: list[Trial]
    untouched: list[Judged]
    numbers: int
    tied: int


def judged(finding: Finding) -> Judged:
    juniors = (a.masses.violation + a.masses.unknown / 2 for a in finding.auditors)
    return Judged(*juniors, finding.masses.violation + finding.masses.unknown / 2)


def ties_in(result: auditflow.AuditResult) -> list[Finding]:
    failed = (f for f in (*result.findings, *result.observations) if f.verdict == "violation")
    return [finding for finding in failed if finding.rule.startswith("TIE-")]


def is_on(finding: Finding, ids: set[int]) -> bool:
    sums = finding.arithmetic
    views = [*finding.related, *((sums.total, *(part.fact for part in sums.parts)) if sums else ())]
    own = {finding.fact, finding.focus and finding.focus.fact, *(view.fact for view in views)}
    return not ids.isdisjoint(own)


def run(path: Path, seed: int, count: int) -> Outcome | None:
    env = load(path, offline=True)
    if not is_held_out(filer_of(env)):
        return None
    before = auditflow.audit(path, offline=True)
    known = {finding.key for finding in before.findings}
    seen = known | {finding.key for finding in before.observations}
    untied = {number.fact for number in before.coverage.untied}
    dice = random.Random(f"{seed} {env.filing.sha256}")
    others = [slip for face in (True, False) for slip in slips(env, dice, face, ("value",))]
    others = [slip for slip in others if slip.fact.id not in untied and slip.is_material]
    chosen = [
        slip for face in (True, False) for slip in islice(slips(env, dice, face, TYPED), count)
    ]
    trials = []
    for slip in chosen + dice.sample(others, min(len(others), count // 3)):
        with tempfile.TemporaryDirectory() as folder:
            after = auditflow.audit(planted(env, [slip], Path(folder)), offline=True)
        ids = {tag.id for tag in slip.tags(env)}
        new = [f for f in after.findings if f.verdict == "violation" and f.key not in known]
        caught = [finding for finding in new if is_on(finding, ids)]
        ties = [judged(f) for f in ties_in(after) if f.key not in seen and is_on(f, ids)]
        trials.append(
            Trial(
                slip.kind,
                slip.on_face,
                slip.fact.file.endswith(".htm"),
                slip.fact.id not in untied and slip.is_material,
                bool(caught),
                bool(caught and caught[0].focus and caught[0].focus.fact in ids),
                max(ties, key=lambda each: each.fused, default=None),
            )
        )
    untouched = list(map(judged, ties_in(before)))
    return Outcome(trials, untouched, before.coverage.numbers, before.coverage.tied)


def auroc(wrong: Sequence[float], right: Sequence[float]) -> float:
    wins = sum((one > other) + (one == other) / 2 for one in wrong for other in right)
    return wins / len(wrong) / len(right)


def share(name: str, trials: Iterable[Trial], test: Callable[[Trial], bool]) -> None:
    if results := list(map(test, trials)):
        print(f"{name:50} {sum(results):4} of {len(results):4}  {sum(results) / len(results):.1%}")


def report(outcomes: list[Outcome]) -> None:
    trials = [trial for outcome in outcomes for trial in outcome.trials]
    typed = [trial for trial in trials if trial.kind in TYPED]
    for on_face, place in ((True, "statements"), (False, "elsewhere")):
        own = [trial for trial in typed if trial.on_face == on_face]
        groups = {"": own, **{f", {k}": [t for t in own if t.kind == k] for k in TYPED}}
        groups[", inline"] = [trial for trial in own if trial.is_inline]
        groups[", XML"] = [trial for trial in own if not trial.is_inline]
        for name, group in groups.items():
            share(f"Caught: {place}{name}", group, lambda trial: trial.is_caught)
    share("Focus is the wrong figure", (t for t in typed if t.is_caught), lambda t: t.is_in_focus)
    for name, group in (("slip", typed), ("other value", [t for t in trials if t.kind == "value"])):
        share(
            f"Caught: material {name}, tied", (t for t in group if t.is_tied), lambda t: t.is_caught
        )
    numbers, tied = sum(o.numbers for o in outcomes), sum(o.tied for o in outcomes)
    print(f"{len(outcomes)} filings; {tied:,} of their {numbers:,} numbers are tied")
    wrong = [trial.judged for trial in typed if trial.judged]
    right = [each for outcome in outcomes for each in outcome.untouched]
    print(f"{len(wrong)} planted and {len(right)} untouched discrepancies")
    print("Decided by  AUROC  planted made findings  untouched made findings")
    for place, name in enumerate(Judged._fields):
        sides = [[each[place] for each in side] for side in (wrong, right)]
        found = [sum(value > 0.5 for value in side) / len(side) for side in sides]
        print(f"{name:11} {auroc(*sides):.3f}  {found[0]:21.1%}  {found[1]:23.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filings", type=Path)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--count", type=int, default=6, help="Slips on and off the statements.")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        each = partial(run, seed=arguments.seed, count=arguments.count)
        report(list(filter(None, pool.map(each, sorted(arguments.filings.rglob("*.zip"))))))
