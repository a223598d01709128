"""Corrupt the trails of real filings' findings, and count what `verify` rejects and names.

    python benchmarks/trails.py FOLDER_OF_FILINGS [--corruptions 1000] [--seed 1] [--rules all]

Half of the trails are the built-in team's. The rest are scripts' that need the senior's feedback
or answer as a model does, so that later rounds, refusals and recorded replies are covered too.
A corruption is made in the saved JSON, by code that knows nothing of the verifier.
"""

import argparse
import copy
import json
import random
import re
import time
from collections import Counter
from pathlib import Path

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.replay import TeamReplay
from auditflow.agents.reply import Reply, ToolRequest
from auditflow.agents.state import Report
from auditflow.agents.team import Team
from auditflow.audit import load
from auditflow.results import Finding
from auditflow.results.from_check import finding_of
from auditflow.rules.catalog import select_rules
from auditflow.rules.sweep import sweep
from auditflow.tools.registry import TOOLS, ToolCall
from auditflow.verification.report import verify_trail

CASES_PER_FILING = 8
OPPOSITE = {"violation": "consistent", "consistent": "violation", "undecided": "violation"}


def needs_feedback(state):
    if not state.steps:
        return Report(verdict="consistent", cites=[])
    choice = builtin_policy(state)
    if isinstance(choice, Report) and not state.feedback:
        return choice.model_copy(update={"verdict": OPPOSITE[choice.verdict]})
    return choice


def as_a_model(state):
    choice = builtin_policy(state)
    calls = [ToolCall("report", choice.model_dump())] if isinstance(choice, Report) else choice
    requests = [ToolRequest(id="1", name=c.tool, arguments=json.dumps(c.arguments)) for c in calls]
    return Reply(model="script", requests=requests)


TEAMS = [Team(), Team(compliance=needs_feedback), Team(), Team(forensic=as_a_model)]


# Each corruption edits a trail at a position, and returns the ids that it is right to name.


def alter_argument(trail, at, rng, others):
    return _alter(trail[at], trail[at]["arguments"], rng)


def alter_result(trail, at, rng, others):
    step = trail[at]
    if step["tool"] == "model_reply":  # its prose, ids and token counts have no bearing
        request = rng.choice(step["result"]["requests"])
        arguments = json.loads(request["arguments"])
        named = _alter(step, arguments, rng)
        request["arguments"] = json.dumps(arguments)
        return named
    return _alter(step, step["result"], rng)


def alter_bookkeeping(trail, at, rng, others):
    step = trail[at]
    fields = {name: step[name] for name in ("round", "clock", "certificate", "aside", "error")}
    named = _alter(step, fields, rng)
    step.update(fields)
    return named


def alter_tool(trail, at, rng, others):
    trail[at]["tool"] = rng.choice([tool for tool in TOOLS if tool != trail[at]["tool"]])
    return {trail[at]["id"]}


def forge_verdict(trail, at, rng, others):
    """The checker's verdict, and every later step's to match."""
    if trail[at]["tool"] != "check_rule":
        return None
    verdict = OPPOSITE[trail[at]["result"]["verdict"]]
    for part in (step[name] for step in trail[at:] for name in ("arguments", "result")):
        if part and "verdict" in part:
            part["verdict"] = verdict
    return {trail[at]["id"]}


def splice(trail, at, rng, others):
    """A true observation from another case of the same filing."""
    step = trail[at]
    like = [s for s in others if s["tool"] == step["tool"] and s["result"] != step["result"]]
    if step["tool"] not in TOOLS or not like:
        return None
    donor = rng.choice(like)
    step.update(arguments=donor["arguments"], result=donor["result"])
    return {step["id"]}


def drop(trail, at, rng, others):
    return {trail.pop(at)["id"]}


def drop_and_renumber(trail, at, rng, others):
    gone = trail.pop(at)
    later = [step["id"] for step in trail[at:] if step["role"] == gone["role"]]
    renamed = dict(zip(later, [gone["id"], *later], strict=False))
    text = re.sub(r'"([cfs]\d+)"', lambda id: f'"{renamed.get(id[1], id[1])}"', json.dumps(trail))
    trail[:] = json.loads(text)
    return {gone["id"]}


def swap(trail, at, rng, others):
    other = rng.choice([position for position in range(len(trail)) if position != at])
    trail[at], trail[other] = trail[other], trail[at]
    return {trail[at]["id"], trail[other]["id"]}


def move(trail, at, rng, others):
    to = rng.choice([position for position in range(len(trail)) if abs(position - at) > 1])
    trail.insert(to, trail.pop(at))
    return {trail[to]["id"]}


def repeat(trail, at, rng, others):
    trail.insert(at, copy.deepcopy(trail[at]))
    return {trail[at]["id"]}


CORRUPTIONS = [
    *(alter_argument, alter_result, alter_bookkeeping, alter_tool, forge_verdict, splice),
    *(drop, drop_and_renumber, swap, move, repeat),
]


def _alter(step, part, rng):
    if not (places := list(_places(part))):
        return None
    holder, key = rng.choice(places)
    holder[key] = _changed(holder[key], rng)
    return {step["id"]}


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value or ()))
    for key in keys:
        if isinstance(value[key], dict | list):
            yield from _places(value[key])
        elif value[key] is not None:
            yield value, key


def _changed(value, rng):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if value in OPPOSITE:
        return OPPOSITE[value]
    if digits := [found.start() for found in re.finditer(r"\d", value)]:
        at = rng.choice(digits)
        return f"{value[:at]}{(int(value[at]) + rng.randint(1, 9)) % 10}{value[at + 1 :]}"
    return f"{value}X"


def trails_of(path, rules, rng):
    env = load(path, offline=True)
    checks = [check for rule in rules for check in sweep(env, rule).checks.values()]
    cases = [check for check in checks if check.outcome in ("violation", "undecided")]
    cases = rng.sample(cases, min(CASES_PER_FILING, len(cases)))
    found = [
        TEAMS[n % len(TEAMS)].investigate(env, [finding_of(env, case)])[0]
        for n, case in enumerate(cases)
    ]
    return env, [finding.model_dump_json() for finding in found]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filings", type=Path)
    parser.add_argument("--corruptions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", default="all")
    options = parser.parse_args()
    rng, rules = random.Random(options.seed), select_rules(options.rules)
    filings = [trails_of(path, rules, rng) for path in sorted(options.filings.glob("*.zip"))]
    pool = [(env, saved, siblings) for env, siblings in filings for saved in siblings]

    started = time.process_time()
    faults = [
        verify_trail(env, Finding.model_validate_json(saved), TeamReplay())
        for env, saved, _ in pool
    ]
    each = (time.process_time() - started) / len(pool)
    print(f"Untouched: {faults.count(None)} of {len(pool)} accepted, from {len(filings)} filings")
    print(f"CPU time for a trail: {each * 1000:.0f} ms")

    made, rejected, named = Counter(), Counter(), Counter()
    while made.total() < options.corruptions:
        corruption = CORRUPTIONS[made.total() % len(CORRUPTIONS)]
        env, saved, siblings = rng.choice(pool)
        finding, kind = json.loads(saved), corruption.__name__
        others = [step for sibling in siblings for step in json.loads(sibling)["trail"]]
        at = rng.randrange(len(finding["trail"]))
        tool, before = (copy.deepcopy(finding["trail"][at][key]) for key in ("tool", "arguments"))
        if (culprits := corruption(finding["trail"], at, rng, others)) is None:
            continue
        fault = verify_trail(env, Finding.model_validate(finding), TeamReplay())
        made[kind] += 1
        rejected[kind] += fault is not None
        named[kind] += fault is not None and fault.step in culprits
        if fault is None or fault.step not in culprits:
            after = None if fault else finding["trail"][at]["arguments"]
            outcome = f"named {fault.step}" if fault else f"ACCEPTED, {before} now {after}"
            print(f"  {kind} of {sorted(culprits)} ({tool}) in {finding['id']}: {outcome}")
    print("| Corruption | Made | Rejected | Named first |\n|---|---:|---:|---:|")
    for kind in made:
        print(f"| {kind.replace('_', ' ')} | {made[kind]} | {rejected[kind]} | {named[kind]} |")
    print(f"| all | {made.total()} | {rejected.total()} | {named.total()} |")


if __name__ == "__main__":
    main()
