"""Measure `auditflow explain` on planted errors, or on the findings of real filings.

    python benchmarks/causes.py FILINGS --planted OUT     OUT is made by plant_errors.py
    python benchmarks/causes.py FILINGS [--list]

Core is the mean size of the conflict core; Slice, the mean share of the filing's facts that can
reach the failure. A baseline's cell is Top-1 / Top-3 / Top-5 / MRR.
Times are CPU times of the explanation alone, after the filing is loaded and the rules have run.
"""

import argparse
import json
import time
from collections import Counter
from decimal import Decimal
from functools import cache
from pathlib import Path
from statistics import mean, median, quantiles

from auditflow.audit import load
from auditflow.causes.checks import can_have_a_cause
from auditflow.causes.explaining import find_causes
from auditflow.rules.catalog import is_tie, select_rules
from auditflow.rules.sweep import sweep
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.selection import cases_for_team

UNRANKED = float("inf")
LONE_DIGIT = "mistyped digit"
SAMPLE = 60


def findings_in(env, rules):
    """As an audit has them: not every tie that fails is one."""
    checks = cases_for_team(env, [sweep(env, rule) for rule in rules]).values()
    return {c.case: c for c in checks if not is_tie(c.case.rule) or log_odds(c.indicators) > 0}


def failures(env, rules):
    """The findings that have arithmetic."""
    found = findings_in(env, rules).values()
    return {c.case: c for c in found if c.outcome == "violation" and c.relation}


def explained(env, rules):
    ids = {case: str(number) for number, case in enumerate(findings_in(env, rules))}
    started = time.process_time()
    causes, groups = find_causes(env, rules, ids, thorough=True)
    return ids, causes, groups, time.process_time() - started


def is_true(error, cause):
    """A wrong value must be named with its right value; anything else, with its right kind."""
    place = all(
        error[key] == getattr(cause, key) for key in ("period", "dimensions") if key in error
    )
    what = cause.proposed == Decimal(error["value"]) if "value" in error else None
    return (
        cause.concept == error["concept"]
        and place
        and (cause.kind == error["kind"] if what is None else what)
    )


def mean_rank(error, causes):
    for cause in causes:
        if is_true(error, cause):
            ahead = sum(other.rank < cause.rank for other in causes)
            return ahead + (sum(other.rank == cause.rank for other in causes) + 1) / 2
    return UNRANKED


def blamed(error, facts):
    """A baseline names no kind and no value, so the right line or member is enough."""
    for rank, fact in enumerate(dict.fromkeys(facts), 1):
        members = dict(fact.dimensions)
        if error["concept"] in members.values() or (
            fact.concept == error["concept"]
            and ("value" not in error or members == error["dimensions"])
        ):
            return rank
    return UNRANKED


def measure(error, env, rules, known):
    new = [check for case, check in failures(env, rules).items() if case not in known]
    if not new:
        return None
    ids, causes, groups, seconds = explained(env, rules)
    findings = {ids[check.case] for check in new}
    groups = [group for group in groups if findings.intersection(group.findings)]
    causes = [cause for cause in causes if findings.intersection(cause.resolves)]
    parts = [term.fact for check in new for term in check.relation.terms]
    return error | {
        "rank": mean_rank(error, causes),
        "total": blamed(error, [check.relation.total for check in new]),
        "largest": blamed(error, sorted(parts, key=lambda fact: -abs(fact.amount))),
        "tied": any(cause.rank == 1 and cause.tied and is_true(error, cause) for cause in causes),
        "withheld": any("Its repair is not offered" in group.message for group in groups),
        "core": len(groups[0].core),
        "slice": groups[0].slice_facts / len(env.filing.facts),
        "seconds": seconds,
        "listed": [(cause.rank, cause.message) for cause in causes],
    }


def scores(rows, method):
    ranks = [row[method] for row in rows]
    tops = [f"{mean(rank <= top for rank in ranks):.1%}" for top in (1, 3, 5)]
    return [*tops, f"{mean(1 / rank for rank in ranks):.3f}"]


def print_table(heading, lines):
    for cells in (heading, ["---"] * len(heading), *lines):
        print("| " + " | ".join(map(str, cells)) + " |")
    print()


def print_times(seconds):
    low, high = median(seconds) * 1000, quantiles(seconds, n=20)[-1] * 1000
    print(f"CPU ms: median {low:.0f}, mean {mean(seconds) * 1000:.0f}, 95th percentile {high:.0f}")


def report(rows):
    kinds = {
        name: [r for r in rows if r["error"] == name] for name in Counter(r["error"] for r in rows)
    }
    kinds["**All**"] = rows
    print_table(
        ["Error", "Detected", "Top-1", "Top-3", "Top-5", "MRR", "Listed", "Core", "Slice"],
        (
            [
                *(name, len(found), *scores(found, "rank")),
                f"{mean(row['rank'] < UNRANKED for row in found):.1%}",
                f"{mean(row['core'] for row in found):.1f}",
                f"{mean(row['slice'] for row in found):.1%}",
            ]
            for name, found in kinds.items()
        ),
    )
    print_table(
        ["Error", "Blame the total", "Blame the largest part"],
        (
            [name, *(" / ".join(scores(found, method)) for method in ("total", "largest"))]
            for name, found in kinds.items()
        ),
    )
    print_times([row["seconds"] for row in rows])


def on_planted(args, rules):
    known = cache(lambda name: set(failures(load(args.filings / name, True), rules)))
    errors = json.loads((args.planted / "errors.json").read_text())
    measured = (
        measure(error, load(args.planted / error["file"], True), rules, known(error["original"]))
        for error in errors
    )
    rows = [row for row in measured if row]
    for row in rows if args.list else ():
        if row["rank"] > 1 and (row["error"] != LONE_DIGIT or row["rank"] == UNRANKED):
            print(row["file"], row["concept"], row.get("value", ""), "rank", row["rank"])
            print("".join(f"    {rank}. {text}\n" for rank, text in row["listed"][:3]), end="")
    print(f"{len(rows)} of {len(errors)} errors were detected by a rule\n")
    report(rows)
    print(f"Misses in which the true cause shares rank 1: {sum(row['tied'] for row in rows)}")
    withheld = sum(row["withheld"] and row["rank"] > 1 for row in rows)
    print(f"Misses with a repair that is withheld, since it brings another finding: {withheld}")


def on_real(args, rules):
    counts, times, firsts = Counter(), [], []
    for path in sorted(args.filings.rglob("*.zip")):
        env = load(path, True)
        found = [c for c in findings_in(env, rules).values() if c.outcome == "violation"]
        counts["Findings"] += len(found)
        if not (open_to := sum(map(can_have_a_cause, found))):
            continue
        _, causes, groups, seconds = explained(env, rules)
        times.append(seconds)
        counts["Of a kind that can have a cause"] += open_to
        for group in groups:
            if first := next((cause for cause in causes if cause.group == group.number), None):
                firsts.append((path.stem, first))
                counts["With a repair"] += len(group.findings)
                counts["With one that is singled out"] += len(group.findings) * first.singled_out
    print_table(["Findings", "Number"], counts.items())
    print_table(["First repair", "Number"], Counter(c.kind for _, c in firsts).most_common())
    print(f"{len(firsts)} first repairs; {len(times)} filings had something to explain")
    print_times(times)
    # An id is a hash, so this sample is random, and a change of the search leaves most of it.
    sample = sorted(firsts, key=lambda each: each[1].id)[:SAMPLE] if args.list else []
    for name, cause in sorted(sample, key=lambda each: each[0]):
        print(name, cause.id, "singled out" if cause.singled_out else "likeliest", cause.message)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filings", type=Path, help="the folder of undamaged filings")
    parser.add_argument("--planted", type=Path)
    parser.add_argument("--rules", default="all")
    parser.add_argument(
        "--list", action="store_true", help="show the misses, or a sample of real repairs"
    )
    args = parser.parse_args()
    (on_planted if args.planted else on_real)(args, select_rules(args.rules))


if __name__ == "__main__":
    main()
