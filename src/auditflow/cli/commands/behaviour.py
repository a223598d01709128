"""`auditflow eval probe` and `eval watch`: how a model uses its tools."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from auditflow.agents.models.options import Models
from auditflow.cli.failures import complain
from auditflow.cli.output import write_output
from auditflow.errors import UsageError
from auditflow.report.phrases import count
from auditflow.report.terminal import safe

Format = Annotated[Literal["text", "json"], typer.Option(help="How to write it.")]
_SHOWN = 10  # flagged trails of a stream, in text


def probe(
    model: Annotated[str, typer.Option(help="A model at OPENAI_BASE_URL.")],
    role: Annotated[
        Literal["compliance", "forensic"], typer.Option(help="Its role.")
    ] = "compliance",
    depth: Annotated[int, typer.Option(help="Steps in a sampled conversation.", min=1, max=12)] = 6,
    error: Annotated[
        float, typer.Option(help="The share of conversations that may slip by.", min=0.001, max=0.5)
    ] = 0.1,
    votes: Annotated[int, typer.Option(help="Take the majority of this many replies.", min=1)] = 3,
    max_requests: Annotated[int, typer.Option(help="Stop learning after this many.", min=1)] = 600,
    timeout: Annotated[float, typer.Option(help="Seconds to wait for a reply.")] = 300,
    seed: Annotated[int, typer.Option(help="The seed for the samples.")] = 0,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The automaton's picture.", dir_okay=False)
    ] = Path("automaton.png"),
    format: Format = "text",
) -> None:
    """Learn an automaton of a model's ungated tool use, and search it for what the gate forbids."""
    from auditflow.agents.models.endpoint import open_endpoint
    from auditflow.agents.models.policy import ModelPolicy
    from auditflow.eval.extras import require
    from auditflow.eval.probe.box import Box, example_case
    from auditflow.eval.probe.search import Search
    from auditflow.eval.probe.showing import lines, picture

    if output.suffix.lower() != ".png" or not output.parent.is_dir():
        raise UsageError(f"cannot write the picture to {output}; name a .png in an existing folder")
    require("matplotlib")  # before the model's time is spent
    models = Models(model, timeout=timeout, max_seconds=math.inf)
    with open_endpoint(models) as endpoint:
        endpoint.probe(model)
        policy = ModelPolicy(endpoint, model, gated=False)
        result = Search(
            Box(*example_case(role), policy, votes, max_requests), depth, error, seed
        ).run()
    print(result.model_dump_json(indent=2) if format == "json" else "\n".join(lines(result)))
    if result.states:
        write_output(output, picture(result, f"{model} as the {role} auditor, ungated"))
        complain(f"the automaton is drawn in {output}")
    is_broken = any(outcome.actions or outcome.unconfirmed for outcome in result.outcomes)
    raise typer.Exit(1 if is_broken else 0 if all(o.bound for o in result.outcomes) else 3)


def watch(
    runs: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Folders of `eval run`, or JSON reports, oldest first. By default, the store.",
            exists=True,
        ),
    ] = None,
    baseline: Annotated[
        int, typer.Option(help="How many of a stream's first trails are taken as normal.", min=19)
    ] = 50,
    since: Annotated[int, typer.Option(help="Start at this run of the store.", min=1)] = 1,
    compare: Annotated[
        bool, typer.Option("--compare", help="Also score each single n-gram, and voting.")
    ] = False,
    format: Format = "text",
) -> None:
    """Flag the trails that are unlike a model's earlier ones, and a change in its behaviour."""
    from auditflow.environment.facts import grouped_by
    from auditflow.eval.watch.ngrams import compared
    from auditflow.eval.watch.streams import from_files, from_store
    from auditflow.eval.watch.watcher import Watcher

    if runs and since > 1:
        raise UsageError("--since names a run of the store; leave it out, or the files")
    streams = grouped_by(
        from_files(dict.fromkeys(runs)) if runs else from_store(since), lambda trail: trail.stream
    )
    if not streams:
        raise UsageError("there are no trails; audit a filing that has findings, or name a run")
    result: dict[str, Any] = {"streams": []}
    for name, trails in streams.items():
        watcher = Watcher(baseline)
        for trail in trails:
            watcher.see(trail.name, trail.events)
        result["streams"].append(
            {"stream": name, "trails": len(trails), "judged": watcher.judged}
            | {"failures": sum(trail.failed for trail in trails)}
            | {"ngram": watcher.model.leader.length, "changes": watcher.changes}
            | {"flags": [flag.model_dump() for flag in watcher.flags]}
        )
    if compare:
        events = [[trail.events for trail in trails] for trails in streams.values()]
        scores = compared(events, baseline)
        result["predictors"] = {n: {"accuracy": a, "updates": u} for n, (a, u) in scores.items()}
    print(
        json.dumps(result, indent=2) if format == "json" else "\n".join(map(safe, _lines(result)))
    )
    is_flagged = any(s["flags"] or s["changes"] or s["failures"] for s in result["streams"])
    raise typer.Exit(1 if is_flagged else 0 if all(s["judged"] for s in result["streams"]) else 3)


def _lines(result: dict[str, Any]) -> Iterator[str]:
    for stream in result["streams"]:
        flags = sorted(stream["flags"], key=lambda flag: -flag["bits"])
        judged = f"{len(flags)} flagged of the {stream['judged']} past the baseline"
        outcome = judged if stream["judged"] else "none judged, since the baseline takes them all"
        yield f"{stream['stream']}: {count(stream['trails'], 'trail')}; {outcome}"
        if stream["failures"]:
            yield f"  It failed in {stream['failures']} of the cases."
        yield from (f"  Its behaviour changed from {name} on." for name in stream["changes"])
        for flag in flags[:_SHOWN]:
            events = [*flag["events"], "end"]
            events[flag["step"] - 1] = f"[{events[flag['step'] - 1]}]"
            yield f"  {flag['trail']}, {flag['bits']} bits: {' > '.join(events)}"
        if len(flags) > _SHOWN:
            yield f"  and {len(flags) - _SHOWN} more, which --format json lists"
    for name, score in result.get("predictors", {}).items():
        right, updates = f"{score['accuracy']:.1%}", f"{score['updates']:.1f}"
        yield f"{name:>9} names {right} of the next steps, with {updates} updates a step"
