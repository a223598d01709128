"""How often a changed comparative gives a finding, and how often an untouched filing does.

    python benchmarks/history.py FILING... --previous PATH [--each 3] [--seed 1]

Each change is made to the loaded filing, in every tag of the number, and goes through the tie-out
and the team. It is caught if a finding that the untouched filing lacks holds a changed number.
"""

import argparse
import random
from collections import Counter
from decimal import Decimal

from common import print_table

from auditflow.audit import load, report_on
from auditflow.environment.footing import coefficient, foots
from auditflow.environment.history import line_of
from auditflow.environment.sums import sums_involving
from auditflow.results.decisions import decided
from auditflow.rules.catalog import select_rules
from auditflow.rules.sweep import sweep
from auditflow.rules.tieout.selection import cases_for_team
from auditflow.xbrl.amounts import rounded, step

HISTORY = "TIE-HISTORY"


def sign(env, fact, rng):
    return {fact: -fact.amount}


def scale(env, fact, rng):
    return {fact: fact.amount.scaleb(rng.choice((3, -3)))}


def swapped_digits(env, fact, rng):
    negative, digits, exponent = fact.amount.normalize().as_tuple()
    if not (places := [n for n in range(len(digits) - 1) if digits[n] != digits[n + 1]]):
        return None
    n = rng.choice(places)
    digits = (*digits[:n], digits[n + 1], digits[n], *digits[n + 2 :])
    return {fact: Decimal((negative, digits, exponent))}


def another_value(env, fact, rng):
    """5% to 50% away."""
    change = rounded(fact.amount * rng.choice((1, -1)) * rng.randint(5, 50) / 100, fact.decimals)
    return {fact: fact.amount + change} if abs(change) > step(fact.decimals) else None


def with_its_totals(env, fact, rng):
    if not (changed := another_value(env, fact, rng)) or not sums_above(env, fact):
        return None
    return carried(env, {fact: changed[fact] - fact.amount})


def moved_between_lines(env, fact, rng):
    if not (changed := another_value(env, fact, rng)) or not (sums := sums_above(env, fact)):
        return None
    relation = rng.choice(sums)
    if not (others := [f for _, f in relation.terms if f != fact and is_line(env, f)]):
        return None
    other, change = rng.choice(others), changed[fact] - fact.amount
    offset = -change * coefficient(relation, fact) / coefficient(relation, other)
    return carried(env, {fact: change, other: offset})


KINDS = (sign, scale, swapped_digits, another_value, with_its_totals, moved_between_lines)


def is_line(env, fact):
    return all(found.relation.total != fact for found in sums_involving(env, fact))


def sums_above(env, fact):
    """Those that foot, and only for a line that is no total itself."""
    return footing_sums(env, fact) if is_line(env, fact) else []


def footing_sums(env, part):
    relations = (found.relation for found in sums_involving(env, part))
    return [relation for relation in relations if relation.total != part and foots(relation)]


def carried(env, changes):
    """The new values, with every total above them changed so that it still foots."""
    waiting = list(changes)
    for part in waiting:
        for relation in footing_sums(env, part):
            change = sum(weight * changes.get(fact, 0) for weight, fact in relation.terms)
            if change != changes.get(relation.total, 0) and waiting.count(relation.total) < 5:
                changes[relation.total] = change
                waiting.append(relation.total)
    return {fact: fact.amount + change for fact, change in changes.items() if change}


def tie_out(env):
    """As an audit does, but for its search for causes."""
    sweeps = [sweep(env, rule) for rule in select_rules("tieout")]
    standing_for = cases_for_team(env, sweeps)
    flagged = list({check.case: check for check in standing_for.values()}.values())
    return decided(report_on(env, sweeps, flagged), standing_for)


def facts_in(finding):
    sums = finding.arithmetic
    views = [*finding.related, *([sums.total, *(p.fact for p in sums.parts)] if sums else ())]
    return {finding.fact, finding.focus and finding.focus.fact, *(view.fact for view in views)}


def is_caught(env, untouched, changes):
    tags = [t._replace(value=value) for f, value in changes.items() for t in env.duplicates(f)]
    known = {finding.message for finding in untouched.findings}
    new = [f for f in tie_out(env.edited(tags)).findings if f.message not in known]
    return any(facts_in(finding) & {tag.id for tag in tags} for finding in new)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filings", nargs="+")
    parser.add_argument("--previous", action="append", required=True)
    parser.add_argument("--each", type=int, default=3, help="changes of each kind to a filing")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng, made, caught, rows = random.Random(arguments.seed), Counter(), Counter(), []
    for path in arguments.filings:
        env = load(path, True, arguments.previous)
        if not env.history.filings:
            continue
        untouched, last = tie_out(env), env.history.filings[0].cover.period_end
        old = [f for f in env.facts if f.value and f.period.end <= last and f.concept[:4] != "dei:"]
        filed = [fact for fact in old if env.history.of(line_of(fact), fact.period)]
        found = (untouched.findings, untouched.observations)
        counts = (sum(each.case.rule == HISTORY for each in some) for some in found)
        rows.append([path.rpartition("/")[2], len(old), len(filed), *counts])
        for kind in KINDS:
            tries = (kind(env, fact, rng) for fact in rng.sample(filed, len(filed)))
            for _, changes in zip(range(arguments.each), filter(None, tries), strict=False):
                made[kind] += 1
                if is_caught(env, untouched, changes):
                    caught[kind] += 1
                else:
                    fact, value = next(iter(changes.items()))
                    print(
                        f"Missed in {rows[-1][0]}, {kind.__name__}:", *fact[1:4], fact.value, value
                    )
    rows.append(["All", *(sum(column) for column in list(zip(*rows, strict=True))[1:])])
    print_table(["Untouched", "Comparatives", "In the history", "Findings", "Observations"], rows)
    print()
    rates = [[kind.__name__.replace("_", " "), made[kind], caught[kind]] for kind in KINDS]
    rates.append(["all", made.total(), caught.total()])
    print_table(
        ["Change", "Made", "Caught", "Share"], [[*r, f"{r[2] / (r[1] or 1):.1%}"] for r in rates]
    )


if __name__ == "__main__":
    main()
