"""Reading a report that was saved as JSON."""

import json
import os
from pathlib import Path

from pydantic import ValidationError

from auditflow.errors import UsageError
from auditflow.results.audit import AuditResult

MAX_BYTES = 200_000_000
_REMEDY = "give what `auditflow audit --format json` wrote"


def read_report(path: str | os.PathLike[str]) -> AuditResult:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path} ({error.strerror}); {_REMEDY}") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path} is larger than {MAX_BYTES // 10**6} MB; {_REMEDY}")
    try:
        return AuditResult.model_validate(json.loads(data))
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"{'.'.join(map(str, first['loc'])) or 'the whole'}: {first['msg'].lower()}"
        raise UsageError(f"{path} is not an audit's report ({fault}); {_REMEDY}") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON ({error}); {_REMEDY}") from None
