"""Times an audit from an empty cache, against a loopback mirror that answers after a delay.

    python benchmarks/first_audit.py FILING.zip TAXONOMIES --latency 0.1

TAXONOMIES is laid out as AUDITFLOW_TAXONOMY_DIR. Set PYTHONPATH to time another release.
The mirror does not limit bandwidth, and the SEC's rate does not apply to it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import print_table
from support.publisher import fasb_archive, publisher

from auditflow.taxonomy.addresses import us_gaap_year
from auditflow.xbrl.submission import read_submission


def measured(filing, server):
    """Requests, the most at once, wall seconds and CPU seconds."""
    with tempfile.TemporaryDirectory() as cache:
        settings = {
            "AUDITFLOW_CACHE_DIR": cache,
            "AUDITFLOW_TAXONOMY_DIR": "",
            "AUDITFLOW_TAXONOMY_MIRROR": server.url,
        }
        command = [sys.executable, "-m", "auditflow", "audit", filing, "--no-store"]
        start, before = time.monotonic(), sum(os.times()[2:4])
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
        seconds, cpu = time.monotonic() - start, sum(os.times()[2:4]) - before
    if done.returncode == 2:
        raise SystemExit(done.stderr)
    return len(server.requests), server.busiest, round(seconds, 1), round(cpu, 1)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filing", type=Path)
    parser.add_argument("taxonomies", type=Path)
    parser.add_argument("--latency", type=float, default=0.1, help="seconds before each reply")
    args = parser.parse_args()

    archive = fasb_archive(
        args.taxonomies, us_gaap_year(read_submission(args.filing).standard_urls)
    )
    rows = []
    for name, replies in (("With FASB's zip", archive), ("Single files only", {})):
        with publisher(args.taxonomies, args.latency) as server:
            server.replies |= replies
            rows.append((name, *measured(args.filing, server)))
    print_table(["Mirror", "Requests", "At once", "Seconds", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
