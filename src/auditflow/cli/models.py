"""The options that bring in language models, which `audit`, `check` and `ask` share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from auditflow.agents.models.options import Models
from auditflow.errors import UsageError
from auditflow.overwriting import refuse_overwriting

_PANEL = "Language models"
_OPTIONS: dict[str, tuple[str, Any, str]] = {
    "model": ("--model", str | None, "Let this model drive both juniors."),
    "compliance": ("--compliance-model", str | None, "The compliance auditor's own model."),
    "forensic": ("--forensic-model", str | None, "The forensic auditor's own model."),
    "max_steps": ("--max-steps", int, "Step limit per junior and round."),
    "max_tokens": ("--max-tokens", int, "Token limit for the whole run."),
    "max_reply_tokens": ("--max-reply-tokens", int | None, "Token limit for one reply."),
    "max_seconds": ("--max-seconds", float, "Time limit for all of the run's replies."),
    "timeout": ("--model-timeout", float, "Time limit for one reply, in seconds."),
    "concurrency": ("--concurrency", int, "Requests at once. On Ollama, 1 by default."),
    "replay": ("--replay", Path | None, "Take the models' replies from this JSON report."),
}


def with_models(command: Callable[..., None]) -> Callable[..., None]:
    """Turns a command's parameter `models: Models | None` into those options."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _OPTIONS}
        changed = [name for name, value in given.items() if value != getattr(Models, name)]
        if changed and not {"model", "compliance", "forensic", "replay"}.intersection(changed):
            raise UsageError(f"{_OPTIONS[changed[0]][0]} is for a model; name one with --model")
        # Checked first, since a model's replies may cost money.
        refuse_overwriting(arguments["output"], [arguments["filing"], given["replay"]])
        command(**arguments, models=Models(**given) if changed else None)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "models"]
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=getattr(Models, name),
            annotation=Annotated[kind, typer.Option(flag, help=help, rich_help_panel=_PANEL)],
        )
        for name, (flag, kind, help) in _OPTIONS.items()
    ]
    run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
    return run
