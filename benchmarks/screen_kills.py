"""Kills `screen` twenty times, resumes it after each, and compares its store with a clean run's.

    python benchmarks/screen_kills.py ../shared/planted

Every fourth kill falls in start-up, the first before the store exists. The others fall
at a random moment after a newly audited filing. In turn they hit the parent alone and its group.
"""

import argparse
import os
import random
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from common import command, distinct_copies, print_table, storing_in, zips_in
from support.batch import is_gone, reports, store_contents, wait_for
from support.postgres import running_server

from auditflow.store import Store


def stored(url):
    with Store(url) as store:
        return {run.source for run in store.runs()}


def family_of(session):
    family = []
    for process in psutil.process_iter():
        with suppress(ProcessLookupError):
            if os.getsid(process.pid) == session:
                family.append(process)
    return family


def kill_once(arguments, url, number, moments):
    """Returns the sources that it printed before it died."""
    early = number % 4 == 0
    lines = 0 if early else len(stored(url)) + 1
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(arguments, env=storing_in(url), start_new_session=True, **options) as run:
        printed = "".join(run.stdout.readline() for _ in range(lines))
        time.sleep(moments.uniform(0.3, 2) if early else moments.uniform(0, 0.5))
        (os.killpg if number % 2 else os.kill)(run.pid, signal.SIGKILL)
    if run.returncode != -signal.SIGKILL:
        raise SystemExit("the run ended before it was killed; raise --count")
    wait_for(lambda: all(map(is_gone, family_of(run.pid))), seconds=60)
    return {report["filing"]["source"] for report in reports(printed)}


def trial(arguments, clean_url, url, kills, seed):
    def finish(url):
        return subprocess.run(arguments, env=storing_in(url), capture_output=True).stdout

    moments, lost = random.Random(seed), 0
    for number in range(kills):
        if printed := kill_once(arguments, url, number, moments):
            lost += len(printed - stored(url))
    reached = len(stored(url))
    same_output = finish(url) == finish(clean_url)
    contents = store_contents(url)
    same_store = contents == store_contents(clean_url)
    return reached, sum(map(len, contents.values())), lost, same_output, same_store


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filings", type=Path, help="a folder of zips")
    parser.add_argument("--rules", default="core")
    parser.add_argument("--count", type=int, default=150, help="copies to screen")
    parser.add_argument("--smallest", type=int, help="copy only so many of the filings")
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, running_server() as server:
        originals = zips_in(args.filings, args.smallest)
        copies = distinct_copies(originals, args.count, Path(folder, "copies"))
        arguments = command(copies, "--rules", args.rules, "--jobs", 2)
        stores = {
            "SQLite": [f"sqlite:///{folder}/{name}.db" for name in ("clean", "killed")],
            "PostgreSQL": [server.create_database(), server.create_database()],
        }
        rows = [
            (name, args.kills, *trial(arguments, *urls, args.kills, args.seed))
            for name, urls in stores.items()
        ]
    header = ["Store", "Kills", "Filings by the last", "Rows", "Lost", "Same output", "Same store"]
    print_table(header, rows)
    raise SystemExit(any(row[-3:] != (0, True, True) for row in rows))


if __name__ == "__main__":
    main()
