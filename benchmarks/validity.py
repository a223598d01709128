"""Compares the validity findings with the messages of plain Arelle, on the whole taxonomies.

    python benchmarks/validity.py ../shared/filings TAXONOMIES --damaged 300

Each filing is compared as it is, without the scripts that sec.gov added. The damaged copies are of
the smallest filings and the packaged example, each with one random change to one element.
"""

import argparse
import os
import random
import shutil
import tempfile
import zipfile
from collections import Counter
from copy import deepcopy
from pathlib import Path

import common  # noqa: F401
from lxml import etree
from support import plain_arelle

import auditflow
from auditflow.xbrl.submission import read_submission

VALUES = ("", "x y", "-1", "0", "true", "2025-02-30", "us-gaap:Assets", "a:b")


def unpacked(filing, folder):
    submission = read_submission(filing)
    if zipfile.is_zipfile(filing):
        shutil.unpack_archive(filing, folder, "zip")
    else:
        shutil.copytree(filing, folder)
    for name in submission.entries:
        (folder / name).write_bytes(submission.documents[name])
    return [folder / name for name in submission.entries], sorted(submission.documents)


def damage(path, chance):
    """Each kind of element is as likely as any other, or nearly all would be locators and cells."""
    tree, kinds = etree.parse(path, etree.XMLParser(huge_tree=True)), {}
    for element in tree.getroot().iterdescendants("{*}*"):
        kinds.setdefault("fact" if element.get("contextRef") else element.tag, []).append(element)
    kind = chance.choice([*kinds, *["fact"] * 3 * ("fact" in kinds)])
    element, other = chance.choice(kinds[kind]), chance.choice(kinds[kind])
    key = chance.choice(element.keys() or ["id"])
    way = chance.choice(["remove", "repeat", "drop", "borrow", "garble", "text"])
    if way == "remove":
        element.getparent().remove(element)
    elif way == "repeat":
        element.addnext(deepcopy(element))
    elif way == "drop":
        element.attrib.pop(key, None)
    elif way == "text":
        element.text = chance.choice([*VALUES, other.text])
    else:
        element.set(key, other.get(key, "") if way == "borrow" else chance.choice(VALUES))
    tree.write(path, encoding="utf-8", xml_declaration=True)
    return f"{way} {key} of {element.tag} at {path.name}:{element.sourceline}"


def compare(cases, taxonomies):
    """`cases` are (name, what we audit, what plain Arelle loads)."""
    outcomes, codes = Counter(), set()
    for start in range(0, len(cases), 20):  # Arelle's memory grows with each filing
        some = cases[start : start + 20]
        plain = plain_arelle.messages([entries for *_, entries in some], taxonomies)
        for (name, filing, _), messages in zip(some, plain, strict=True):
            outcome = outcome_of(filing, messages)
            outcomes[outcome] += 1
            codes.update(code for code, _ in messages)
            if not outcome.startswith("the same"):
                print(name, outcome, dict(Counter(code for code, _ in messages)), flush=True)
    print(f"{len(cases)} filings, {len(codes)} codes:", dict(outcomes), flush=True)


def outcome_of(filing, messages):
    try:
        result = auditflow.audit(filing, rules="validity", offline=True)
    except auditflow.AuditError:
        return "refused with status 2"
    if any(rule.is_incomplete for rule in result.rules):
        return "undecided"
    try:
        plain_arelle.assert_same(result, messages)
    except AssertionError:
        print("  ours:", dict(Counter(finding.rule for finding in result.findings)))
        return "different"
    return f"the same, {'invalid' if messages else 'valid'}"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("filings", type=Path, help="a folder with zips in it or below it")
    parser.add_argument("taxonomies", type=Path)
    parser.add_argument("--damaged", type=int, default=0, help="compare this many copies instead")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    filings, chance = sorted(args.filings.rglob("*.zip")), random.Random(args.seed)
    example = Path(auditflow.__file__).with_name("example")
    with tempfile.TemporaryDirectory() as scratch:
        folders = (Path(scratch, str(number)) for number in range(10**6))
        os.environ["AUDITFLOW_TAXONOMY_DIR"] = str(args.taxonomies)
        if not args.damaged:
            compare([(f.stem, f, unpacked(f, next(folders))[0]) for f in filings], args.taxonomies)
            return
        smallest = sorted(filings, key=lambda path: path.stat().st_size)[:10]
        # Plain Arelle takes six seconds on a real taxonomy, so most copies are of the example.
        for sources, taxonomies, count in (
            ([example / "filing"], example / "taxonomy", args.damaged - args.damaged // 10),
            (smallest, args.taxonomies, args.damaged // 10),
        ):
            os.environ["AUDITFLOW_TAXONOMY_DIR"], cases = str(taxonomies), []
            for _ in range(count):
                entries, names = unpacked(chance.choice(sources), folder := next(folders))
                name = chance.choice([*names, *(entry.name for entry in entries)])
                cases.append((damage(folder / name, chance), folder, entries))
            compare(cases, taxonomies)


if __name__ == "__main__":
    main()
