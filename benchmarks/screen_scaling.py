"""Measures what ten times the facts cost in time and memory.

    python benchmarks/screen_scaling.py ../shared/filings/uamy-q1-2024.zip

A real XML filing grows by repeating its facts in earlier years. Generated ones grow by statements,
by the lines of one sum, and by the members of one axis. Each is audited and stored in a fresh
worker that has audited the smallest of its kind; the least of three trials counts. The time leaves
out start-up, which would flatter the ratio. The memory is the whole worker's.
"""

import argparse
import copy
import os
import re
import resource
import tempfile
import time
import zipfile
from functools import partial
from pathlib import Path

from common import print_table
from lxml import etree
from support.draft import BEFORE, NOW, Draft

import auditflow
from auditflow.store import Store
from auditflow.workers.pool import Pool
from auditflow.xbrl.submission import read_submission


def statements(draft, size):
    """One total in a hundred is wrong."""
    for number in range(size // 20):
        parts = [f"ex:Part{number}x{line}" for line in range(9)]
        draft.calculation(f"Position{number}", f"ex:Total{number}", parts)
        for period in (NOW, BEFORE):
            draft.fact(f"ex:Total{number}", 900 if number % 100 else 500, period)
            for part in parts:
                draft.fact(part, 100, period)


def lines(draft, size):
    parts = [f"ex:Part{line}" for line in range(size)]
    draft.calculation("Position", "Assets", parts)
    draft.fact("Assets", 1)
    for part in parts:
        draft.fact(part, 100)


def members(draft, size):
    names = [f"ex:Class{number}Member" for number in range(size)]
    draft.cube("Position", ["Assets"], {"StatementClassOfStockAxis": names})
    draft.fact("Assets", 1)
    for name in names:
        draft.fact("Assets", 100, dims={"StatementClassOfStockAxis": name})


def generated(fill, size, folder, times):
    draft = Draft(folder)
    draft.declare("Goodwill")
    fill(draft, size * times if times else 20)
    return draft.write(), draft.taxonomy


def repeated(filing, folder, times):
    with zipfile.ZipFile(filing) as archive:
        archive.extractall(folder)
    instance = folder / read_submission(filing).entries[0]
    root = etree.parse(instance).getroot()
    repeatable = root.xpath(
        "*[local-name()='context' or @contextRef and not(starts-with(name(), 'dei:'))]"
    )
    for number in range(1, times):
        for element in map(copy.deepcopy, repeatable):
            for name in {"id", "contextRef"} & set(element.attrib):
                element.set(name, f"{element.get(name)}-{number}")
            for day in element.xpath("*[local-name()='period']/*[text()]"):
                day.text = re.sub(r"\d{4}", str(int(day.text.strip()[:4]) - 8 * number), day.text)
            root.append(element)
    instance.write_bytes(etree.tostring(root))
    return instance, os.environ["AUDITFLOW_TAXONOMY_DIR"]


def cost(filing, taxonomy, rules, store):
    """Runs in the worker."""
    os.environ["AUDITFLOW_TAXONOMY_DIR"] = str(taxonomy)
    started = time.process_time()
    result = auditflow.audit(filing, rules=rules, offline=True)
    with Store(f"sqlite:///{store}") as opened:
        opened.save(result)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return result.filing.facts, time.process_time() - started, peak


def measure(write, times, rules):
    with tempfile.TemporaryDirectory() as name:
        folder, trials = Path(name), []
        least, filing = write(folder / "least", 0), write(folder / "filing", times)
        for number in range(3):
            with Pool(1) as pool:
                store = folder / f"{number}.db"
                pool.submit(cost, *least, rules, store).result()
                facts, seconds, peak = pool.submit(cost, *filing, rules, f"{store}2").result()
            trials.append((seconds, peak))
    return facts, *map(min, zip(*trials, strict=True))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filing", type=Path, help="a zip with an XML instance")
    parser.add_argument("--rules", default="core")
    parser.add_argument("--facts", type=int, default=1000, help="in the smaller generated filing")
    args = parser.parse_args()

    kinds = {args.filing.name: partial(repeated, args.filing)}
    kinds |= {f.__name__: partial(generated, f, args.facts) for f in (statements, lines, members)}
    rows = []
    for kind, write in kinds.items():
        pairs = zip(measure(write, 1, args.rules), measure(write, 10, args.rules), strict=True)
        cells = [
            f"{a:.{n}f} to {b:.{n}f} (x{b / a:.1f})"
            for (a, b), n in zip(pairs, (0, 2, 0), strict=True)
        ]
        rows.append((kind, *cells))
    print_table(["Filing", "Facts", "CPU seconds", "Worker's peak, MB"], rows)


if __name__ == "__main__":
    main()
