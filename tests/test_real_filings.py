"""Real SEC filings, against the reference's findings on them."""

import csv
import json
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
