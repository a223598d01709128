"""Fit the masses on half of the filers of a damaged set, and report on the other half.

    python benchmarks/calibration.py damaged.parquet [--error-rate 0.2] [--ids held-out.txt]

Make the set with `auditflow eval build --variant damaged`. The parameters printed are the
defaults in aggregation/masses.py. The file of ids lets `auditflow eval run --ids` repeat the
held-out figures through the whole product.
"""

import argparse
import hashlib
from contextlib import suppress
from pathlib import Path

from auditflow.agents.opinions import opinion
from auditflow.aggregation import calibration
from auditflow.aggregation.calibration import Observed
from auditflow.aggregation.masses import PARAMETERS
from auditflow.eval.cases import CaseReader, NoEvidenceError
from auditflow.eval.choices import System
from auditflow.eval.dataset import read_dataset
from auditflow.eval.runs import digest
from auditflow.eval.systems import Solver
from auditflow.results.from_check import finding_of
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library


def is_held_out(example):
    return hashlib.sha256(example.filer.lstrip("0").encode()).digest()[0] % 2 == 1


def observe(examples, solver):
    """The evidence that the senior accepted, for each case that it answered."""
    cases = CaseReader(open_library(Settings(), offline=False))
    for example in examples:
        with suppress(NoEvidenceError):
            posed = cases.pose(example.rule, example.query)
            with solver.team(digest(example)) as team:
                [senior] = team.play(posed.env, [finding_of(posed.env, posed.check)])
            states = {state.role: state for state in senior.submissions}
            evidence = [
                opinion(states[auditor.role], cited=True).evidence
                if auditor.masses.unknown < 1
                else None
                for auditor in senior.finding.auditors
            ]
            if any(evidence):
                yield Observed(*evidence, example.gold.verdict == "violation")


def report(name, observed, parameters):
    forecasts = [(case.probability(parameters), case.violated) for case in observed]
    marks = [(max(p, 1 - p), (p > 0.5) == violated) for p, violated in forecasts]
    error = calibration.calibration_error(calibration.reliability(forecasts))
    print(
        f"{name}: {len(marks)} answers, {sum(not right for _, right in marks)} wrong, "
        f"AUROC {calibration.auroc(marks):.3f}, calibration error {error:.3f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--error-rate", type=float, default=0.2)
    parser.add_argument("--ids", type=Path, help="write the held-out cases' ids here")
    arguments = parser.parse_args()

    examples = read_dataset(arguments.dataset).examples
    held_out = [example for example in examples if is_held_out(example)]
    fitting = [example for example in examples if not is_held_out(example)]
    if arguments.ids:
        arguments.ids.write_text("".join(f"{example.id}\n" for example in held_out))
    solver = Solver(System.FULL, error_rate=arguments.error_rate)
    halves = {
        f"{len({example.filer for example in half})} {name} filers": list(observe(half, solver))
        for name, half in (("fitting", fitting), ("held-out", held_out))
    }
    parameters = calibration.fit(next(iter(halves.values())), PARAMETERS)
    print(parameters, "(the defaults)" if parameters == PARAMETERS else "(not the defaults)")
    for name, observed in halves.items():
        report(name, observed, parameters)


if __name__ == "__main__":
    main()
