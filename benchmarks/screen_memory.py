"""Follows the resident memory of `screen` and its worker over 1,000 filings.

    python benchmarks/screen_memory.py ../shared/filings

The filings are copies of those in the folder, in rotation, each under its own namespace.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import psutil
from common import command, distinct_copies, print_table, storing_in, zips_in


def megabytes(process):
    return process.memory_info().rss / 2**20


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filings", type=Path, help="a folder of zips")
    parser.add_argument("--rules", default="core")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--smallest", type=int, help="copy only so many of the filings")
    args = parser.parse_args()

    samples, workers = [], set()
    with tempfile.TemporaryDirectory() as folder:
        originals = zips_in(args.filings, args.smallest)
        copies = distinct_copies(originals, args.count, Path(folder, "copies"))
        arguments = command(copies, "--rules", args.rules, "--jobs", 1)
        environment = storing_in(f"sqlite:///{folder}/store.db")
        with psutil.Popen(arguments, stdout=subprocess.PIPE, env=environment) as screen:
            for _ in screen.stdout:
                try:
                    worker = max(screen.children(recursive=True), key=psutil.Process.create_time)
                    samples.append((megabytes(screen), megabytes(worker)))
                    workers.add(worker.pid)
                except (psutil.NoSuchProcess, ValueError):  # the run has ended
                    samples.append(samples[-1])
    if screen.returncode == 2:
        raise SystemExit("some filings were not audited")

    step = args.count // 10
    rows = [
        (
            f"{at + 1}-{at + step}",
            *(f"{max(mb):.0f}" for mb in zip(*samples[at : at + step], strict=True)),
        )
        for at in range(0, args.count, step)
    ]
    print_table(["Filings", "Parent, highest MB", "Worker, highest MB"], rows)
    print(f"\nWorker processes seen: {len(workers)}.")


if __name__ == "__main__":
    main()
