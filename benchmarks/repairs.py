"""Plants slips in inline filings' own bytes, and measures `explain` and `fix --yes` on each copy.

    python benchmarks/repairs.py FILING... [--each 20] [--together 1] [--seed 1] [--list]

Half of the slips are in the statements and half in the notes. With `--together 3` a copy has three,
and only the causes are measured.
"""

import argparse
import random
import tempfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from common import print_table
from tieout import is_on

import auditflow
from auditflow.audit import audit_environment, load
from auditflow.eval.planted.slips import TYPED, Slip, planted, slips
from auditflow.results.edits import FactEdit
from auditflow.rules.catalog import select_rules


class Fixed(NamedTuple):
    files: dict[str, bytes]
    repairs: set[str]


class Trial(NamedTuple):
    kind: str
    found: bool  # it gave a new finding, or changed the gap of an old one
    first: bool  # its true repair has rank 1, alone
    restored: bool = False  # the copy is the untouched filing's copy, byte for byte
    identical: bool = False  # and that is the filing itself, which had nothing to repair
    wrong: bool = False


def contents(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def fixed(path: Path, folder: Path) -> Fixed:
    result = auditflow.fix(path, folder / "fixed.zip", offline=True)
    made = {repair.message for repair in result.repairs if repair.applied}
    return Fixed(contents(folder / "fixed.zip"), made)


def explained(path: Path) -> auditflow.AuditResult:
    return audit_environment(load(path, offline=True), select_rules("all"), thorough=True)


def is_first(slip: Slip, result: auditflow.AuditResult) -> bool:
    return any(
        isinstance(edit, FactEdit)
        and (edit.fact, edit.after.value) == (slip.fact.id, slip.fact.value)
        for cause in result.causes
        if cause.rank == 1 and not cause.tied
        for edit in cause.edits
    )


def run(path: Path, args: argparse.Namespace) -> list[Trial]:
    env, dice = load(path, offline=True), random.Random(f"{args.seed} {path.name}")
    known = {
        (finding.key, finding.reported, finding.expected) for finding in explained(path).findings
    }
    half = args.each * args.together // 2
    chosen = [
        slip for face in (True, False) for slip in islice(slips(env, dice, face, TYPED), half)
    ]
    dice.shuffle(chosen)
    trials = []
    with tempfile.TemporaryDirectory() as name:
        untouched = fixed(path, folder := Path(name))
        for start in range(0, len(chosen), args.together):
            own = chosen[start : start + args.together]
            result = explained(copy := planted(env, own, folder))
            new = [f for f in result.findings if (f.key, f.reported, f.expected) not in known]
            for slip in own:
                ids = {tag.id for tag in slip.tags(env)}
                found = any(f.verdict == "violation" and is_on(f, ids) for f in new)
                trial = Trial(slip.kind, found, is_first(slip, result))
                if args.together == 1 and new:
                    made = fixed(copy, folder)
                    restored = made.files == untouched.files
                    wrong = not restored and bool(made.repairs - untouched.repairs)
                    trial = Trial(*trial[:3], restored, made.files == contents(path), wrong)
                if (
                    args.list
                    and found
                    and not (trial.restored if args.together == 1 else trial.first)
                ):
                    print(
                        path.stem, slip.fact.concept, slip.fact.value, slip.value, trial, flush=True
                    )
                trials.append(trial)
    return trials


def row(name: str, trials: list[Trial], columns: int) -> list[object]:
    found = [trial for trial in trials if trial.found]
    counts = [sum(trial[column] for trial in found) for column in range(2, 2 + columns)]
    return [name, len(trials), len(found), *(f"{n} ({n / max(len(found), 1):.1%})" for n in counts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filings", type=Path, nargs="+", help="zips of inline filings")
    parser.add_argument("--each", type=int, default=20, help="copies of each filing")
    parser.add_argument("--together", type=int, default=1, help="slips in each copy")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="show the misses")
    args = parser.parse_args()
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        trials = [trial for own in pool.map(partial(run, args=args), args.filings) for trial in own]
    measures = ["True cause first", "Restored", "Identical to the filing", "Wrong edit"]
    measures = measures if args.together == 1 else measures[:1]
    kinds = {kind: [trial for trial in trials if trial.kind == kind] for kind in TYPED}
    rows = [row(name, own, len(measures)) for name, own in (kinds | {"All": trials}).items()]
    print_table(["Slip", "Planted", "Found", *measures], rows)
    if args.together == 1:
        unfound = sum(trial.wrong and not trial.found for trial in trials)
        print(f"Wrong edits where the slip was not found: {unfound}")


if __name__ == "__main__":
    main()
