"""How an audit's cost grows on filings that are made to be awkward.

    python benchmarks/growth.py [--only WORD]

Each audit has all the rules, and a process of its own. Times are CPU seconds, without imports.
"""

import argparse
import multiprocessing
import os
import resource
import tempfile
import time
from functools import partial
from pathlib import Path

from common import print_table
from support import growth
from support.draft import Draft

CASES = {
    "Findings on one concept": (growth.findings_on_one_concept, 600, 2400),
    "Every span of months": (growth.every_span, 24, 36),
    "Every span of months, one wrong": (partial(growth.every_span, wrong={(5, 5): 500}), 24, 36),
    "Conflicting duplicates, each a finding": (growth.conflicting_duplicates, 500, 4000),
}


def measure(write, size):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AUDITFLOW_CACHE_DIR"] = f"{folder}/cache"
        os.environ["AUDITFLOW_TAXONOMY_DIR"] = f"{folder}/taxonomy"
        small, draft = Draft(Path(folder)), Draft(Path(folder))
        growth.conflicting_duplicates(small, 2)
        small.audit("all")  # imports all that an audit needs
        write(draft, size)
        started = time.process_time()
        result = draft.audit("all")
        seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return len(draft.facts) - 4, len(result.findings), seconds, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="a word of the cases' names")
    only = parser.parse_args().only
    rows = []
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, (write, *sizes) in CASES.items():
            if only in name:
                pairs = zip(*(pool.apply(measure, (write, size)) for size in sizes), strict=True)
                shapes = ("{:,} to {:,}", "{:,} to {:,}", "{:.2f} to {:.2f}", "{} to {}")
                rows.append([name, *(s.format(*p) for s, p in zip(shapes, pairs, strict=True))])
    print_table(["Filing", "Facts", "Findings", "CPU seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
