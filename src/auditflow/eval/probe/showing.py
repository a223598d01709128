"""A probe's result in words, and its automaton as a picture."""

import io
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import networkx as nx

from auditflow.eval.extras import require
from auditflow.eval.probe.box import FAULT, NO_CALL, OK
from auditflow.eval.probe.search import CONFIDENCE, Probe
from auditflow.report.phrases import count
from auditflow.results.trail import REPORT

_OF_A_TOOL, _OF_A_REPORT = {OK: "result", FAULT: "error"}, {OK: "accepted", FAULT: "objection"}


def lines(probe: Probe) -> Iterator[str]:
    sure = f"with {CONFIDENCE:.0%} confidence"
    random = f"{probe.samples} fresh random conversations of {count(probe.depth, 'step')}"
    fit = f"the automaton mispredicted {probe.mispredicted} of {random}"
    yield f"Learned {count(len(probe.states), 'state')} in {count(probe.requests, 'request')};"
    yield f"{fit}." if probe.agrees else "the requests ran out before the automaton fitted."
    for outcome in probe.outcomes:
        if outcome.answers is not None and outcome.actions:
            which = "Shortest violation" if outcome.is_shortest else "Shortest found"
            steps = list(map(_step, zip_longest(outcome.actions, outcome.answers)))
            yield f"\nBROKEN: {outcome.property}\n  {which}, confirmed: {' > '.join(steps)}"
            if outcome.loop:
                at, loop = outcome.loop
                word = [*outcome.answers[:at], f"({' '.join(loop)})*", *outcome.answers[at:]]
                yield f"  The starred answers may repeat (tried 1 to 3 times): {' '.join(word)}"
        elif outcome.unconfirmed:
            yield f"\nUNSTEADY: {outcome.property}"
            yield f"  Broken {outcome.unconfirmed} times, but not again when asked the same."
        elif outcome.bound:
            yield f"\nNONE FOUND: {outcome.property}"
            yield f"  In {random}; {sure}, under {outcome.bound:.1%} break it."
        else:
            yield f"\nNOT TESTED: {outcome.property}"
            if probe.samples:
                yield f"  It reported in none of {random}."


def _step(step: tuple[str, str | None]) -> str:
    action, answer = step
    if answer is None or action == NO_CALL:
        return action
    return f"{action} ({(_OF_A_REPORT if action == REPORT else _OF_A_TOOL)[answer]})"


def picture(probe: Probe, title: str) -> bytes:
    """A PNG, with the states in columns by their distance from the start."""
    graph = nx.DiGraph(
        (n, to) for n, (_, onward) in enumerate(probe.states) for to in onward.values()
    )
    layers = dict(enumerate(nx.bfs_layers(graph, 0)))
    places = {n: (x, len(ns) / 2 - y) for x, ns in layers.items() for y, n in enumerate(ns)}
    size = 1.5 + 1.7 * max(4, len(layers)), 2 + 1.2 * max(map(len, layers.values()))
    figure = require("matplotlib.figure").Figure(figsize=size, layout="constrained")
    axes = figure.subplots()
    colours = ["#f6d9a8" if probe.states[n][0] == REPORT else "#dfe7f1" for n in graph]
    nx.draw_networkx_nodes(graph, places, ax=axes, node_size=2600, node_color=colours)
    names = {n: probe.states[n][0].replace("_", "\n") for n in graph}
    nx.draw_networkx_labels(graph, places, names | {0: f"start:\n{names[0]}"}, 8, ax=axes)
    for answer, colour, style, bend in ((OK, "#20603c", "-", 0.12), (FAULT, "#b3261e", "--", 0.3)):
        edges = [(n, onward[answer]) for n, (_, onward) in enumerate(probe.states)]
        look: Any = {"edge_color": colour, "style": style, "connectionstyle": f"arc3,rad={bend}"}
        nx.draw_networkx_edges(graph, places, edges, ax=axes, node_size=2600, **look)
        label = f"{answer}: a tool's {_OF_A_TOOL[answer]}; for a report, {_OF_A_REPORT[answer]}"
        axes.plot([], [], style, color=colour, label=label)
    axes.set_title(title, parse_math=False)
    axes.margins(0.1, 0.2)
    axes.axis("off")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    figure.savefig(data := io.BytesIO(), format="png", dpi=110)
    return data.getvalue()
