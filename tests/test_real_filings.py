"""Real SEC filings, against the reference's findings on them."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from decimal import Decimal

import pytest

import auditflow
from auditflow.rules.catalog import CORE


def identities(findings):
    return {
        (
            f["rule"],
            f["concept"].rpartition(":")[2],
            f["period"],
            tuple(sorted(member.rpartition(":")[2] for member in f["dimensions"].values())),
            *(round(Decimal(f[amount]), 4) for amount in ("reported", "expected")),
        )
        for f in findings
        if f["rule"].split(".")[2] in CORE
    }


@pytest.mark.parametrize("share", range(4))
@pytest.mark.parametrize(("filings", "results"), [("filings", "expected"), ("planted", "planted")])
def test_the_core_rules_find_what_the_reference_finds(shared, filings, results, share):
    references = sorted((shared / results).glob("*.json"))[share::4]
    assert references
    for reference in references:
        path = shared / filings / f"{reference.stem}.zip"
        ours = auditflow.audit(path, rules="core", offline=True).model_dump(mode="json")
        theirs = json.loads(reference.read_text())
        assert identities(ours["findings"]) == identities(theirs["findings"]), path.name
        assert not [warning for warning in ours["warnings"] if "Not read" in warning], path.name


def test_filings_of_every_shape_and_year_load_with_all_their_facts(shared):
    with (shared / "filings" / "originals.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        result = auditflow.audit(shared / "filings" / row["file"], rules="0126", offline=True)
        assert result.filing.facts == int(row["facts"]), row["file"]
        assert not [warning for warning in result.warnings if "Not read" in warning], row["file"]


KNOWN_DIFFERENCES = {
    # Undecided: these need FASB's linkbases for 2023 or 2024, which the mirror lacks.
    ("ba-fy-2023", "missed", "0167.10099"): 1,
    ("ba-fy-2023", "missed", "0168.10098"): 1,
    ("crsr-fy-2024", "missed", "0211.10735"): 1,
    ("gahc-q3-2024", "missed", "0081.9278"): 2,
    ("hubs-fy-2023", "missed", "0195.10622"): 1,
    ("ko-q2-2023", "missed", "0184.10163"): 2,
    ("ko-q2-2023", "missed", "0211.10735"): 4,
    ("tsla-q3-2023", "missed", "0167.10099"): 1,
    # Listed in docs/rules-differences.md.
    ("aehr-fy-2023", "missed", "0013.2778"): 2,
    ("berg-fy-2023", "missed", "0210.10734"): 10,
    ("cci-fy-2023", "missed", "0198.10652"): 1,
    ("gpox-q3-2024", "missed", "0210.10734"): 1,
    ("cci-fy-2023", "extra", "0163.10085"): 12,
    ("jwn-fy-2023", "extra", "0163.10085"): 9,
    ("rcat-q3-2024", "extra", "0145.9869"): 1,
    ("wdsp-fy-2023", "extra", "0145.9869"): 1,
}


@pytest.mark.parametrize("share", range(2))
def test_every_rule_finds_what_the_reference_finds(shared, share):
    names = sorted(path.stem for path in (shared / "expected").glob("*.json"))[share::2]
    options = ["--rules", "dqc", "--command", f"{sys.executable} -m auditflow"]
    command = [sys.executable, shared / "scripts" / "parity.py", "--screen", *options, *names]
    *lines, figure = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert f"0 of {len(names)} filings not audited" in figure
    differences = [
        found.groups()
        for line in lines
        if (found := re.match(r"(\S+): (missed|extra): DQC\.US\.(\S+)", line))
    ]
    assert Counter(differences) == {k: n for k, n in KNOWN_DIFFERENCES.items() if k[0] in names}
