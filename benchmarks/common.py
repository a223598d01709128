"""What the benchmarks share. Importing it puts the tests' support on the path."""

import os
import re
import shlex
import sys
import zipfile
from pathlib import Path

from auditflow.rules.catalog import select_rules
from auditflow.taxonomy.addresses import us_gaap_year
from auditflow.xbrl.submission import read_submission

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

_FILER = re.compile(rb"""targetNamespace\s*=\s*["']([^"']+)""")


def command(*arguments):
    options = ["--offline", "--format", "jsonl"]
    return [sys.executable, "-m", "auditflow", "screen", *options, *map(str, arguments)]


def reference_command(template, filing, rules):
    submission = read_submission(filing)
    numbers = "|".join(rule.number for rule in select_rules(rules))
    values = {
        "filing": f"{filing}/{submission.entries[0]}",
        "year": us_gaap_year(submission.standard_urls),
        "pattern": re.escape("DQC.US.") + f"({numbers})",
    }
    return [word.format(**values) for word in shlex.split(template)]


def storing_in(url):
    return os.environ | {"AUDITFLOW_DATABASE_URL": url}


def zips_in(folder, smallest=None):
    filings = sorted(folder.glob("*.zip"), key=lambda path: path.stat().st_size)[:smallest]
    return sorted(filings) or sys.exit(f"{folder} holds no zips")


def distinct_copies(filings, count, folder):
    """Each copy has its own namespace, so that neither the store nor a cache has seen it."""
    folder.mkdir()
    for number in range(count):
        filing = filings[number % len(filings)]
        with zipfile.ZipFile(filing) as old:
            files = {name: old.read(name) for name in old.namelist()}
        schema = next(data for name, data in files.items() if name.endswith(".xsd"))
        own = re.compile(re.escape(_FILER.search(schema)[1]) + rb"""(?=["'])""")
        path = folder / f"{number:05}-{filing.name}"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
            for name, data in files.items():
                new.writestr(name, own.sub(rb"\g<0>/%d" % number, data))
    return folder


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
