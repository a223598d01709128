"""Accuracy by rule, reliability, and accuracy against coverage."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from auditflow.eval.extras import require
from auditflow.eval.scores import Scores
from auditflow.files import write_atomically


def save_plots(scores: Sequence[Scores], folder: Path) -> None:
    """Each as PNG, and as PDF for a paper."""
    trusted = [entry for entry in scores if entry.trust]
    plots = {"accuracy": (_accuracy, scores)}
    if trusted:
        plots |= {"reliability": (_reliability, trusted), "coverage": (_coverage, trusted)}
    for name, (draw, shown) in plots.items():
        with require("matplotlib").rc_context({"text.parse_math": False}):
            figure = require("matplotlib.figure").Figure(figsize=(6.4, 4.4), layout="constrained")
            axes = figure.subplots()
            axes.spines[["top", "right"]].set_visible(False)
            axes.set_title(", ".join(dict.fromkeys(entry.dataset for entry in shown)))
            draw(axes, shown)
            figure.legend(loc="outside lower center", ncols=min(4, len(shown)), frameon=False)
            for format, metadata in (("png", {}), ("pdf", {"CreationDate": None})):
                figure.savefig(data := io.BytesIO(), format=format, dpi=130, metadata=metadata)
                write_atomically(folder / f"{name}.{format}", data.getvalue())


def _accuracy(axes: Any, scores: Sequence[Scores]) -> None:
    groups = ["all", *sorted({rule for entry in scores for rule in entry.by_rule})]
    width = 0.8 / len(scores)
    for position, entry in enumerate(scores):
        rates = {"all": entry, **entry.by_rule}
        places = [groups.index(rule) - 0.4 + (position + 0.5) * width for rule in rates]
        axes.bar(places, [r.joint_accuracy for r in rates.values()], width, label=entry.system)
        intervals = (r.intervals["joint_accuracy"] for r in rates.values())
        axes.vlines(places, *zip(*intervals, strict=True), color="black", linewidth=1)
    axes.set_xticks(range(len(groups)), groups)
    axes.set(xlabel="Rule", ylabel="Joint accuracy, with its 95% interval", ylim=(0, 1.02))


def _reliability(axes: Any, scores: Sequence[Scores]) -> None:
    axes.plot((0, 1), (0, 1), ":", color="grey")
    for entry in scores:
        assert entry.trust
        forecast, observed, cases = zip(*entry.trust.reliability, strict=True)
        (line,) = axes.plot(forecast, observed, linewidth=0.8, label=entry.system)
        areas = [6 + 400 * count / sum(cases) for count in cases]
        axes.scatter(forecast, observed, areas, color=line.get_color(), alpha=0.6)
    axes.set(
        xlabel="Probability of a violation (a point's area shows its share of the cases)",
        ylabel="Share that are violations",
    )


def _coverage(axes: Any, scores: Sequence[Scores]) -> None:
    for entry in scores:
        assert entry.trust
        axes.plot(*zip(*entry.trust.coverage, strict=True), marker=".", ms=3, label=entry.system)
    axes.set(xlabel="Share of the cases answered, surest first", ylabel="Verdict accuracy")
    axes.set_xlim(0, 1.01)
