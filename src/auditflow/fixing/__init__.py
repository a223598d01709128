"""Writing chosen repairs into a copy of a filing, and auditing the copy."""

import os
from collections.abc import Iterable
from pathlib import Path

from auditflow.errors import UsageError
from auditflow.results.fixes import FixResult


def fix(
    path: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    only: str | Iterable[str] | None = None,
    dry_run: bool = False,
    rules: str | Iterable[str] = "all",
    previous: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
    validators: str | Iterable[str] = (),
    offline: bool = False,
) -> FixResult:
    """Write a corrected copy of a filing to `output`, as a zip or a folder, and audit it.

    It makes the repairs that the evidence singles out, or `only` those with these ids, of repairs
    or of findings. A repair that breaks anything is not kept. A `dry_run` writes nothing. The other
    arguments are as for `audit`. Raises AuditError when it cannot run.
    """
    from auditflow.fixing.choosing import Choice
    from auditflow.fixing.run import Request, fix_filing

    if not (dry_run or (output and os.fspath(output))):
        raise UsageError("name the output, or pass dry_run=True")
    earlier = [previous] if isinstance(previous, str | os.PathLike) else previous or ()
    request = Request(
        source=os.fspath(path),
        output=Path(output) if output and not dry_run else None,
        rules=rules,
        previous=[os.fspath(name) for name in earlier],
        validators=[validators] if isinstance(validators, str) else list(validators),
        offline=offline,
    )
    named = [only] if isinstance(only, str) else list(only or ())
    return fix_filing(request, Choice(named, singled_out=only is None))
