"""`auditflow diff`."""

import sys
from typing import Annotated

import typer

from auditflow.audit import audit_environment, load
from auditflow.cli.edgar import locate
from auditflow.cli.failures import failing_for
from auditflow.cli.options import Offline, TextOrJson, Validators
from auditflow.report.formats import as_json
from auditflow.results import AuditResult
from auditflow.rules.catalog import OFFICIAL, select_rules

_SIDE = "A filing, named as for audit; or a stored run, as run:NUMBER."


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help=_SIDE)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=_SIDE)],
    rules: Annotated[
        str | None,
        typer.Option(help="As for audit. Default: those of the stored run, or else all."),
    ] = None,
    validators: Validators = None,
    format: TextOrJson = "text",
    offline: Offline = False,
) -> None:
    """Show what an amendment or a new draft fixed and introduced, and which numbers changed.

    Exit status: 1 if it introduced a finding, or changed one that was waived; 3 if not, but
    something was not checked again.
    """
    from auditflow.cli.listings import print_diff
    from auditflow.cli.number_changes import print_number_changes
    from auditflow.report.terminal import console
    from auditflow.results.diff import compare
    from auditflow.store import Store

    with Store() as store:
        sides: dict[str, AuditResult] = {}
        for name in (old, new):
            prefix, _, number = name.partition(":")
            if prefix == "run" and number.isdecimal():
                with failing_for(name, json=format == "json"):
                    sides[name] = store.load(int(number))
        known = [rule.rule for run in sides.values() for rule in run.rules]
        known = [number for number in known if number not in OFFICIAL]
        for name in (old, new):
            if name not in sides:
                with failing_for(name, json=format == "json"):
                    selected = select_rules(rules or known or "all")
                    env = load(locate(name, offline), offline, (), validators or ())
                    result = audit_environment(env, selected)
                sides[name] = store.with_reviews(result)
    changes = compare(sides[old], sides[new])
    if format == "json":
        sys.stdout.write(as_json(changes.model_dump(mode="json"), indent=2))
    else:
        print_diff(changes, console())
        if changes.numbers:
            print_number_changes(changes.numbers, console())
    raise typer.Exit(changes.exit_status)
