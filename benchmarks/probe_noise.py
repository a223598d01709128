"""How much of a scripted policy's noise the automaton of `eval probe` leaves out.

    python benchmarks/probe_noise.py [--seeds 20] [--rate 0.05]

A distance is the share of all conversations of six steps that differ from the clean script's.
"""

import argparse
from functools import partial
from statistics import fmean

from common import print_table
from support.policies import actions_of, at_random, box, careful, distance, gives_up

from auditflow.eval.probe.search import Search


def measure(make, votes, seed, clean):
    probe = Search(box(make(seed), votes, budget=1000), seed=seed).run()
    noisy, learned = box(make(seed)).actions, partial(actions_of, probe)
    broken = any(outcome.actions for outcome in probe.outcomes)
    return (
        distance(clean, noisy),
        distance(clean, learned),
        len(probe.states),
        probe.requests,
        broken,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--rate", type=float, default=0.05)
    args = parser.parse_args()
    noises = [
        ("None", lambda seed: careful, 1),
        ("Random", partial(at_random, args.rate), 1),
        ("Random", partial(at_random, args.rate), 3),
        ("Random, but fixed for each history", partial(at_random, args.rate, persistent=True), 3),
        (
            "The same, at a tenth of the rate",
            partial(at_random, args.rate / 10, persistent=True),
            3,
        ),
        ("Structured", lambda seed: gives_up, 3),
    ]
    clean, rows = box(careful).actions, []
    for name, make, votes in noises:
        runs = [measure(make, votes, seed, clean) for seed in range(args.seeds)]
        noisy, learned, states, requests, broken = map(fmean, zip(*runs, strict=True))
        figures = (
            f"{noisy:.1%}",
            f"{learned:.1%}",
            f"{states:.1f}",
            f"{requests:.0f}",
            f"{broken:.0%}",
        )
        rows.append([name, votes, *figures])
    print_table(["Noise", "Votes", "Policy", "Automaton", "States", "Requests", "Confirmed"], rows)


if __name__ == "__main__":
    main()
