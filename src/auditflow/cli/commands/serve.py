"""`auditflow serve`."""

import os
from typing import Annotated

import typer

from auditflow.cli.failures import require_extra
from auditflow.cli.options import Jobs, Memory, Offline, Rules, Timeout, Validators
from auditflow.rules.catalog import select_rules
from auditflow.settings import Settings
from auditflow.validators.installation import validator_names
from auditflow.workers.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits

_WEB_EXTRA = ("argon2", "fastapi", "limits", "nh3", "python_multipart", "starlette", "uvicorn")


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a sign-in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="AUDITFLOW_TOKEN", help="A shared secret, for programs and browsers."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another host name to accept, such as a proxy's."),
    ] = None,
    proxy_header: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The header in which a sign-on proxy names the user. "
            "Needs AUDITFLOW_PROXY_SECRET.",
        ),
    ] = None,
    proxy_sign_out: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where that proxy signs a user out.")
    ] = None,
    rules: Rules = "all",
    validators: Validators = None,
    jobs: Jobs = None,
    timeout: Timeout = DEFAULT_SECONDS,
    memory: Memory = DEFAULT_MEGABYTES,
    offline: Offline = False,
) -> None:
    """Run the review app on the evidence store."""
    require_extra("web", "the review app", *_WEB_EXTRA)
    from auditflow.store import Store, accounts
    from auditflow.web.access import Access
    from auditflow.web.proxy import Proxy
    from auditflow.web.server import run
    from auditflow.workers.job import JobOptions
    from auditflow.workers.pool import Pool

    secret = os.environ.get("AUDITFLOW_PROXY_SECRET")
    proxy = Proxy.from_options(proxy_header, secret, proxy_sign_out)
    with Store() as store:
        has_accounts = bool(accounts.names(store))
    access = Access.for_host(host, allow_host or (), token, proxy, has_accounts)
    numbers = tuple(rule.number for rule in select_rules(rules))
    official = validator_names(validators or (), Settings())
    pool = Pool(jobs, Limits(timeout, memory).with_validators(len(official)))
    run(host, port, access, pool, JobOptions(numbers, offline, json=False, validators=official))
