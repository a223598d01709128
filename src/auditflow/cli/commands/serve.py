"""`auditflow serve`."""

from typing import Annotated

import typer

from auditflow.cli.options import Offline, Rules
from auditflow.cli.workers import Jobs, Memory, Timeout
from auditflow.errors import UsageError
from auditflow.rules.catalog import select_rules
from auditflow.workers.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits

_EXTRA = ("fastapi", "python_multipart", "starlette", "uvicorn")


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None, typer.Option(envvar="AUDITFLOW_TOKEN", help="What users must sign in with.")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A further name of this machine, or a proxy's."),
    ] = None,
    rules: Rules = "all",
    jobs: Jobs = None,
    timeout: Timeout = DEFAULT_SECONDS,
    memory: Memory = DEFAULT_MEGABYTES,
    offline: Offline = False,
) -> None:
    """Run the review app on the evidence store."""
    from auditflow.web.access import Access
    from auditflow.workers.job import Order
    from auditflow.workers.pool import Pool

    access = Access.on(host, allow_host or (), token)
    order = Order(tuple(rule.number for rule in select_rules(rules)), offline, json=False)
    try:
        from auditflow.web.server import run
    except ModuleNotFoundError as error:
        if error.name not in _EXTRA:
            raise
        raise UsageError(
            f"the review app needs {error.name}; run: pip install 'auditflow-xbrl[web]'"
        ) from None
    run(host, port, access, Pool(jobs, Limits(timeout, memory)), order)


def register(app: typer.Typer) -> None:
    app.command()(serve)
