"""Times the whole `audit` command beside the reference, one filing at a time. Needs GNU time.

    python benchmarks/audit_speed.py ../shared/filings --every 8 --reference \\
        'python reference.py {filing} --year {year} --rules {pattern} --xule DIR ...'

Start-up, root causes and storing are included. Each taxonomy is compiled before the clock starts.
The two commands take turns, and the least time of each counts.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from common import print_table, reference_command, storing_in, zips_in


def measured(arguments, allowed, **options):
    """Wall seconds and peak megabytes."""
    timed = ["time", "--format", "%e %M", *map(str, arguments)]
    done = subprocess.run(timed, capture_output=True, text=True, **options)
    if done.returncode not in allowed:
        raise SystemExit(done.stderr)
    seconds, kilobytes = done.stderr.split()[-2:]
    return float(seconds), int(kilobytes) // 1024


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filings", type=Path, help="a folder of zips")
    parser.add_argument("--rules", default="core")
    parser.add_argument("--reference", required=True, help="its command")
    parser.add_argument("--reference-rules", help="by default, the same")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth filing")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for filing in zips_in(args.filings)[:: args.every]:
            audit = [sys.executable, "-m", "auditflow", "audit", filing, "--offline"]
            audit += ["--rules", args.rules]
            measured([*audit, "--no-store"], (0, 1, 3))
            reference = reference_command(
                args.reference, filing, args.reference_rules or args.rules
            )
            stores = [storing_in(f"sqlite:///{folder}/{n}.db") for n in range(args.repeats)]
            turns = [(measured(audit, (0, 1, 3), env=s), measured(reference, (0,))) for s in stores]
            ours, theirs = map(min, zip(*turns, strict=True))
            rows.append((filing.stem, *ours, *theirs, round(theirs[0] / ours[0], 1)))
    print_table(["Filing", "Seconds", "MB", "Reference's seconds", "Its MB", "Times faster"], rows)


if __name__ == "__main__":
    main()
