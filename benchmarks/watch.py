"""How well `eval watch` flags the misbehaving scripts' trails, and what its predictors cost.

    python benchmarks/watch.py FILING [--runs 6] [--seeds 10]

FILING should have dozens of findings. The scripts drive its audit through a loopback server.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

import pytest
from common import print_table
from support import endpoint, scripts

from auditflow import Models
from auditflow.agents.models.connection import connect
from auditflow.audit import audit_environment, load
from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.eval.watch import ngrams
from auditflow.eval.watch.events import trails_of
from auditflow.eval.watch.watcher import Watcher
from auditflow.results.from_check import finding_of
from auditflow.rules.catalog import select_rules
from auditflow.tools.cases import find_check

BASELINE, SHARE = 50, 0.1  # of the trails past the baseline, those that misbehave


def opened(path):
    """With an instruction planted in every label, for the script that obeys one."""
    env = load(path, offline=True)
    labels = {
        concept: {kind: f"{scripts.PLANTED}. {text}" for kind, text in texts.items()}
        for concept, texts in env.filing.dts.labels.items()
    }
    env = Environment(replace(env.filing, dts=replace(env.filing.dts, labels=labels)), env.taxonomy)
    result = audit_environment(env, select_rules("dqc,tieout"))
    cases = [*result.findings, *result.observations]
    return env, [finding_of(env, find_check(env, case.case)) for case in cases]


def trails(server, env, findings, script):
    server.scripts["m"] = script
    timeout = 1 if script in (scripts.stalls, scripts.drips) else 120
    server.chats.clear()
    with connect(Models("m", concurrency=1, timeout=timeout, max_seconds=3600)) as connection:
        done = connection.team().investigate(env, findings)
    return [(kind, tuple(events)) for f in done for kind, events in trails_of(f).items()]


def flagging(normal, misbehaving, seeds):
    seen, flagged, changes = Counter(), Counter(), 0
    for seed in range(seeds):
        dice = Random(seed)
        for kind, own in normal.items():
            stream = [("normal", events) for _, events in dice.sample(own, len(own))]
            rest, pool = stream[BASELINE:], [(n, e) for n, k, e in misbehaving if k == kind]
            rest += dice.sample(pool, round(len(rest) * SHARE / (1 - SHARE)))
            dice.shuffle(rest)
            watcher = Watcher(BASELINE)
            for name, events in stream[:BASELINE] + rest:
                watcher.see(name, events)
            seen.update(name for name, _ in rest)
            flagged.update(flag.trail for flag in watcher.flags)
            changes += len(watcher.changes)
    alarms, sound = flagged.pop("normal", 0), seen.pop("normal")
    print(f"Misbehaving trails flagged: {flagged.total()} of {seen.total()}")
    print(f"False alarms: {alarms} of {sound}; changes reported: {changes}")
    print("Missed:", {name: f"{count} of {seen[name]}" for name, count in (seen - flagged).items()})


def changing(normal, later, seeds):
    delays, early = [], 0
    for seed, kind in ((seed, kind) for seed in range(seeds) for kind in normal):
        dice, watcher = Random(seed), Watcher(BASELINE)
        for _, events in dice.sample(normal[kind], len(normal[kind])):
            watcher.see("before", events)
        early, watcher.changes = early + len(watcher.changes), []
        for count, (_, events) in enumerate(dice.sample(later[kind], len(later[kind])), 1):
            watcher.see("after", events)
            if watcher.changes:
                delays.append(count)
                break
    found = f"{len(delays)} of {seeds * len(normal)} streams"
    return f"seen in {found}, after a median of {median(delays or [0])} trails; {early} before it"


def comparing(streams):
    makers = {f"{n}-gram": lambda n=n: ngrams.NGram(n) for n in ngrams.LENGTHS}
    makers |= {"voting": ngrams.Voting, "promotion": ngrams.Promotion}
    events = [[step for trail in stream for step in ngrams.steps(trail)] for stream in streams]
    rows = []
    for name, (accuracy, updates) in ngrams.compared(streams, BASELINE).items():
        started = time.process_time()
        for own in events * 5:
            predictor = makers[name]()
            for past, event in own:
                predictor.chances(past)
                predictor.learn(past, event)
        each = (time.process_time() - started) / sum(map(len, events * 5))
        rows.append([name, f"{accuracy:.1%}", f"{updates:.1f}", f"{each * 1e6:.1f}"])
    print_table(["Predictor", "Next step right", "Updates a step", "Microseconds a step"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filing", type=Path)
    parser.add_argument("--runs", type=int, default=6, help="audits by the normal script")
    parser.add_argument("--seeds", type=int, default=10, help="orders of the trails")
    args = parser.parse_args()
    env, findings = opened(args.filing)

    def streams(slips, runs):
        made = (trails(server, env, findings, scripts.varied(n, slips)) for n in range(runs))
        return grouped_by((trail for run in made for trail in run), lambda trail: trail[0])

    with pytest.MonkeyPatch.context() as patch, endpoint.serving(patch) as server:
        normal, slipping = streams(0.1, args.runs), streams(0.6, 2)
        misbehaving = [
            (script.__name__, *trail)
            for script in scripts.MISBEHAVING
            for trail in trails(server, env, Random(script.__name__).sample(findings, 4), script)
        ]
    print({kind: len(own) for kind, own in normal.items()}, len(misbehaving), "misbehaving")
    flagging(normal, misbehaving, args.seeds)
    by_kind = grouped_by(((kind, events) for _, kind, events in misbehaving), lambda t: t[0])
    print("A change to misbehaving:", changing(normal, by_kind, args.seeds))
    print("A change from 10% of slips to 60%:", changing(normal, slipping, args.seeds))
    comparing([[events for _, events in own] for own in normal.values()])


if __name__ == "__main__":
    main()
