"""Times `screen` beside the reference, on the same filings and rules. Needs Linux and two cores.

    python benchmarks/screen_speed.py ../shared/filings --rules core --reference \\
        'python reference.py {filing} --year {year} --rules {pattern} --xule DIR ...'

Times are wall times of whole commands, start-up and storing included, each into an empty store.
A run on one core is pinned to it with all its processes. Compiled taxonomies are cached first.
A ratio of two screens is taken within each round, since a shared machine's speed drifts.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import command, print_table, reference_command, storing_in, zips_in

WITH_TIES = "dqc,tieout"


def timed(arguments, cores, **options):
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    done = subprocess.run(
        arguments,
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        **options,
    )
    return time.perf_counter() - started, done


def screen(filings, rules, cores):
    with tempfile.TemporaryDirectory() as folder:
        arguments = command(*filings, "--rules", rules, "--jobs", cores)
        seconds, done = timed(arguments, cores, env=storing_in(f"sqlite:///{folder}/store.db"))
    if done.returncode == 2 or len(done.stdout.splitlines()) != len(filings):
        raise SystemExit(done.stderr.decode())
    return seconds


def reference(template, filing, rules):
    seconds, done = timed(reference_command(template, filing, rules), cores=1)
    if done.returncode:
        raise SystemExit(f"{filing}: {done.stderr.decode()}")
    return seconds


def ratio(slow, fast):
    ratios = [a / b for a, b in zip(slow, fast, strict=True)]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def compare_with_baseline(filings, rules, baseline, repeats):
    rows = []
    for cores in (1, 2):
        rounds = [[screen(filings, r, cores) for r in (rules, baseline)] for _ in range(repeats)]
        times = list(zip(*rounds, strict=True))
        rows.append((cores, *(f"{statistics.median(t):.1f}" for t in times), ratio(*times)))
    print_table(["Cores", f"Seconds with {rules}", f"With {baseline}", "Ratio"], rows)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filings", type=Path, help="a folder of zips")
    parser.add_argument("--rules", default="core")
    parser.add_argument("--reference", help="its command, with {filing}, {year} and {pattern}")
    parser.add_argument("--baseline", metavar="RULES", help="compare only with a screen of these")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth filing")
    parser.add_argument("--repeats", type=int, default=3, help="of each screen; the median counts")
    args = parser.parse_args()
    filings = zips_in(args.filings)[:: args.every]

    screen(filings, "all", cores=2)
    if args.baseline:
        compare_with_baseline(filings, args.rules, args.baseline, args.repeats)
        return
    one, two = (args.rules, 1), (args.rules, 2)
    runs = {setting: [] for setting in (two, one, ("core", 1), (WITH_TIES, 1))}
    for _ in range(args.repeats):
        for setting, times in runs.items():
            times.append(screen(filings, *setting))
    median = {setting: statistics.median(times) for setting, times in runs.items()}
    rows = [("screen", *setting, seconds) for setting, seconds in median.items()]
    if args.reference:
        theirs = sum(reference(args.reference, filing, args.rules) for filing in filings)
        rows.append(("reference", args.rules, 1, theirs))

    print_table(
        ["Command", "Rules", "Cores", f"Seconds for {len(filings)} filings", "Seconds a filing"],
        [(*row, f"{seconds:.1f}", f"{seconds / len(filings):.3f}") for *row, seconds in rows],
    )
    print(f"\nTwo workers: {ratio(runs[one], runs[two])} times as fast as one.")
    print(f"With the tie-out: {ratio(runs[WITH_TIES, 1], runs['core', 1])} times the core's time.")
    if args.reference:
        print(f"Per core: {theirs / median[one]:.1f} times as fast as the reference.")


if __name__ == "__main__":
    main()
