"""Fits the weights of the tie-out's indicators on half of the filers, and writes weights.toml.

    python benchmarks/tieout_fit.py FILINGS

The discrepancies of untouched filings count as right numbers, and those of planted slips as wrong.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from auditflow.audit import load
from auditflow.environment import Environment
from auditflow.eval.planted.slips import TYPED, Slip, slips
from auditflow.eval.planted.splits import filer_of, is_held_out
from auditflow.rules import tieout
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.discrepancies import Discrepancy, discrepancies
from auditflow.rules.tieout.ties import tested
from auditflow.xbrl.page import Page

DISCREPANCIES_PER_FILER = 20  # a filer with more has real faults among them, and counts no more
SLIPS_PER_FILER = 4  # as the fit assumes; more gives more findings and more false alarms
PULL = 1.0  # towards the priors
_EXCUSES = {"small_gap", "gap_is_a_figure", "cleared", "mixed_precision"}


class Example(NamedTuple):
    filer: str
    indicators: tuple[Indicator, ...]
    is_wrong: bool


def facts_in(discrepancy: Discrepancy) -> set[int]:
    checks = discrepancy.checks
    facts = (f for c in checks for f in (c.relation.facts if c.relation else [c.fact]) if f)
    return {fact.id for fact in facts}


def batches(env: Environment, seed: int, count: int, size: int = 10) -> Iterator[list[Slip]]:
    """Slips whose lines share no tie, so that one run tries them all."""
    dice, kinds = random.Random(f"{seed} {env.filing.sha256}"), (*TYPED, "value", "value")
    neighbours: dict[str, set[str]] = {}
    for check in (check for run in tested(env).values() for check in run.checks):
        lines = {fact.concept for fact in check.relation.facts} if check.relation else set()
        for line in lines:
            neighbours.setdefault(line, set()).update(lines)
    pools = slips(env, dice, True, kinds), slips(env, dice, False, kinds)
    for _ in range(count):
        batch: list[Slip] = []
        for turn in range(size):
            if slip := next(pools[turn % 3 > 0], None):
                near = {slip.fact.concept, *neighbours.get(slip.fact.concept, ())}
                if all(other.fact.concept not in near for other in batch):
                    batch.append(slip)
        yield batch


def outcomes(env: Environment, seed: int, count: int) -> Iterator[tuple[Slip, Discrepancy | None]]:
    """Each slip, with the discrepancy that it causes."""
    before = {each.checks[0].relation or each.checks[0].fact for each in discrepancies(env)}
    for batch in batches(env, seed, count):
        found = discrepancies(env.edited(tag for slip in batch for tag in slip.tags(env)))
        new = [d for d in found if (d.checks[0].relation or d.checks[0].fact) not in before]
        for slip in batch:
            own = [each for each in new if slip.fact.id in facts_in(each)]
            yield slip, max(own, key=lambda each: each.log_odds, default=None)


def is_evident_fault(found: Discrepancy) -> bool:
    """Real filings have real slips. Taking those for right numbers would teach the opposite."""
    names = {indicator.name for indicator in found.checks[0].indicators}
    is_meant = names & {"holds_in_period", "holds_in_periods", "holds_alike", "calculated"}
    has_slip = names & {"slip", "exact_slip", "third_tie"} and "two_lines" not in names
    is_alone = "established" in names and names & {"complete", "holds_often"}
    if "percent" in names:
        return "may_exceed" not in names
    return bool((is_meant and has_slip) or (is_alone and not names & _EXCUSES))


def examples(env: Environment, seed: int, count: int) -> Iterator[Example]:
    for each in discrepancies(env):
        if not is_evident_fault(each):
            yield Example(filer_of(env), each.checks[0].indicators, False)
    for _, found in outcomes(env, seed, count):
        if found:
            yield Example(filer_of(env), found.checks[0].indicators, True)


def fit(data: list[Example]) -> dict[str, float]:
    """Logistic regression. Each filer counts alike, and no indicator may change its side."""
    planted = {example.indicators[0] for example in data if example.is_wrong}
    data = [example for example in data if example.indicators[0] in planted]
    known = sorted({indicator for example in data for indicator in example.indicators})
    bases = {example.indicators[0] for example in data}
    x = np.array([[indicator in example.indicators for indicator in known] for example in data])
    y = np.array([example.is_wrong for example in data])
    counts = Counter(example[::2] for example in data)
    each_filer = {True: SLIPS_PER_FILER, False: DISCREPANCIES_PER_FILER}
    rows = np.array([min(1, each_filer[e.is_wrong] / counts[e[::2]]) for e in data]) * 2
    priors = np.array([indicator.prior for indicator in known])
    sides = np.array([0 if each in bases else np.sign(each.prior) for each in known])
    weights = priors.copy()
    for _ in range(300):
        for n in range(len(known)):
            chance = 1 / (1 + np.exp(-(x[x[:, n]] @ weights)))
            own = rows[x[:, n]]
            slope = own @ (chance - y[x[:, n]]) + PULL * (weights[n] - priors[n])
            weights[n] -= np.clip(slope / (own @ (chance * (1 - chance)) + PULL), -0.3, 0.3)
            if weights[n] * sides[n] < 0.1 * abs(sides[n]):
                weights[n] = 0.1 * sides[n]
    return {each.name: round(float(weight), 2) for each, weight in zip(known, weights, strict=True)}


def write(weights: dict[str, float]) -> None:
    lines = [f"{name} = {weight}\n" for name, weight in sorted(weights.items())]
    heading = "# Written by benchmarks/tieout_fit.py: each indicator's weight, in log odds.\n"
    (Path(tieout.__file__).parent / "weights.toml").write_text(heading + "".join(lines))


def main(filings: Iterable[Path], seed: int, count: int) -> None:
    data: list[Example] = []
    filers = set()
    for path in filings:
        env = load(path, offline=True)
        if not is_held_out(filer_of(env)):
            filers.add(filer_of(env))
            # A value that is changed in memory is not changed on the page, so that is left out.
            without_page = Environment(replace(env.filing, page=Page()), env.taxonomy)
            data += examples(without_page, seed, count)
    write(fit(data))
    wrong = sum(example.is_wrong for example in data)
    print(f"{len(filers)} filers, {wrong} planted and {len(data) - wrong} untouched discrepancies")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filings", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--batches", type=int, default=8)
    arguments = parser.parse_args()
    main(sorted(arguments.filings.rglob("*.zip")), arguments.seed, arguments.batches)
