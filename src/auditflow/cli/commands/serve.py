"""`auditflow serve`."""

from typing import Annotated

import typer

from auditflow.cli.failures import require_extra
from auditflow.cli.options import Jobs, Memory, Offline, Rules, Timeout, Validators
from auditflow.rules.catalog import select_rules
from auditflow.settings import Settings
from auditflow.validators.installation import validator_names
from auditflow.workers.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="AUDITFLOW_TOKEN", help="The secret that users sign in with."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another host name to accept, such as a proxy's."),
    ] = None,
    rules: Rules = "all",
    validators: Validators = None,
    jobs: Jobs = None,
    timeout: Timeout = DEFAULT_SECONDS,
    memory: Memory = DEFAULT_MEGABYTES,
    offline: Offline = False,
) -> None:
    """Run the review app on the evidence store."""
    require_extra("web", "the review app", "fastapi", "python_multipart", "starlette", "uvicorn")
    from auditflow.web.access import Access
    from auditflow.web.server import run
    from auditflow.workers.job import JobOptions
    from auditflow.workers.pool import Pool

    access = Access.for_host(host, allow_host or (), token)
    numbers = tuple(rule.number for rule in select_rules(rules))
    official = validator_names(validators or (), Settings())
    pool = Pool(jobs, Limits(timeout, memory).with_validators(len(official)))
    run(host, port, access, pool, JobOptions(numbers, offline, json=False, validators=official))
