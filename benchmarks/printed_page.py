"""What TIE-PAGE finds in untouched inline filings, and how many planted mistakes it catches.

Usage: printed_page.py FILING.zip... [--seed N] [--each N] [--misses]

Each kind of mistake goes into its own copy of a filing, at most one to a table or paragraph. The
tags are drawn from the markup, whether or not the page says anything about them. A mistake is
caught when a failed check on it has indicators that weigh more than zero. The other kinds of tie
are left out, and with them the evidence that they would add.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from common import print_table
from support.mistakes import FilingCopy

from auditflow.audit import load
from auditflow.rules.kit.runner import RuleRunner
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.ties.page import RULE

KINDS = {"scale": "45", "sign": "3", "tag removed": "1", "contextRef": "2", "context's dates": "2"}
PLACES = ("statements", "other tables", "text")
CONTEXTS_SHIFTED = 4


def findings(path):
    run = RuleRunner(load(path, offline=True), RULE).all()
    assert not run.obstacle, run.obstacle
    return [c for c in run.checks if c.outcome == "violation" and log_odds(c.indicators) > 0]


def place_of(tag):
    cell = next(tag.iterancestors("{*}td"), None)
    if cell is None or re.search("[A-Za-z]{3}", "".join(cell.itertext())):
        return "text"
    in_note = any(True for _ in tag.iterancestors("{*}nonNumeric", "{*}continuation"))
    return "other tables" if in_note else "statements"


def draw(filing, dice, each):
    """Numbers other than zero that the page shows, no two in one table or paragraph."""
    tags = [
        tag
        for tag in filing.numbers
        if re.search("[1-9]", tag.text or "")
        and not any(True for _ in tag.iterancestors("{*}hidden", "{*}nonFraction"))
    ]
    dice.shuffle(tags)
    drawn = {place: {} for place in PLACES}
    for tag in tags:
        holder = next(tag.iterancestors("{*}table"), None)
        holder = next(tag.iterancestors("{*}p", "{*}div")) if holder is None else holder
        if not any(holder in taken for taken in drawn.values()):
            drawn[place_of(tag)][holder] = tag
    return [(place, tag) for place in PLACES for tag in list(drawn[place].values())[:each]]


def plant(filing, kind, dice, each):
    """Yields each mistake's place, a test of whether a check is on it, and its description."""
    drawn = draw(filing, dice, each)
    if kind != "scale":  # running text does not show a number's sign, period or lack of a tag
        drawn = [(place, tag) for place, tag in drawn if place != "text"]
    if kind == "context's dates":
        by_context = {tag.get("contextRef"): (place, tag) for place, tag in drawn}
        drawn = dice.sample(list(by_context.values()), min(CONTEXTS_SHIFTED, len(by_context)))
    for place, tag in drawn:
        what = f"{filing.concept(tag)} {filing.period(tag)} {tag.text}"
        ids = {tag.get("id")}
        if kind == "scale":
            filing.rescale(tag, dice.choice((-3, 3)))
        elif kind == "sign":
            filing.flip_sign(tag)
        elif kind == "contextRef":
            filing.shift_fact(tag, dice.choice((-1, 1)))
        elif kind == "context's dates":
            context = tag.get("contextRef")
            filing.shift_context(context, dice.choice((-1, 1)))
            ids = {
                other.get("id") for other in filing.numbers if other.get("contextRef") == context
            }
        else:
            filing.untag(tag)
            shown = re.compile(rf"shows \D*{re.escape(tag.text)}\b")
            yield place, lambda check, shown=shown: shown.search(check.message), what
            continue
        yield place, lambda check, ids=ids: check.fact and check.fact.anchor in ids, what


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filings", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=12, help="mistakes in each place of a copy")
    parser.add_argument("--misses", action="store_true", help="list them")
    options = parser.parse_args()
    planted, caught, stray = Counter(), Counter(), Counter()
    untouched = 0
    for path in options.filings:
        before = findings(path)
        untouched += len(before)
        for check in before:
            print(f"{path.name}, untouched: {check.message}")
        for kind, assertions in KINDS.items():
            filing = FilingCopy(path)
            for number, tag in enumerate(filing.numbers):
                tag.set("id", tag.get("id", f"number{number}"))
            dice = random.Random(f"{options.seed} {path.name} {kind}")
            mistakes = list(plant(filing, kind, dice, options.each))
            with tempfile.TemporaryDirectory() as folder:
                found = findings(filing.save(Path(folder) / path.name))
            new = [check for check in found if check.case not in {c.case for c in before}]
            for place, is_on, what in mistakes:
                hit = any(is_on(check) for check in new if check.case.code[-1] in assertions)
                planted[kind, place] += 1
                caught[kind, place] += hit
                if options.misses and not hit:
                    print(f"{path.name}, missed: {kind} in {place}, {what}")
            for check in new:
                if not any(is_on(check) for _, is_on, _ in mistakes):
                    stray[kind] += 1
                    if options.misses:
                        print(f"{path.name}, on another figure: {check.message}")

    def share(key):
        return f"{caught[key]} of {planted[key]}" if planted[key] else ""

    print(f"\n{untouched} findings in {len(options.filings)} untouched filings\n")
    rows = [[kind, *(share((kind, place)) for place in PLACES), stray[kind]] for kind in KINDS]
    print_table(["Mistake", *map(str.capitalize, PLACES), "Findings on other figures"], rows)


if __name__ == "__main__":
    main()
