"""Running a validator in a process of its own, within limits of time and memory."""

import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from auditflow.errors import UndecidedError
from auditflow.settings import Settings
from auditflow.validators.job import Job, Log

_POLL_SECONDS = 0.1


def run_in_process(job: Job, scratch: Path) -> Log:
    """Raises UndecidedError when the process gives no answer."""
    given, answer, errors = (scratch / name for name in ("job", "log", "errors"))
    given.write_bytes(pickle.dumps(job))
    # -P: no file of the filing, or of the user's folder, may be imported in a module's place.
    command = [sys.executable, "-P", "-m", "auditflow.validators.child", str(given), str(answer)]
    settings = {"PYTHONHASHSEED": "0", "XDG_CONFIG_HOME": str(scratch), "TMPDIR": str(scratch)}
    with (
        errors.open("wb") as output,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=os.environ | settings
        ) as process,
    ):
        try:
            _watch(process, job.settings)
        finally:
            process.kill()
    if process.returncode or not answer.exists():
        said = errors.read_bytes()[-2000:].decode(errors="replace").strip().rpartition("\n")[2]
        cause = f": {said[:300]}" if said else ""
        raise UndecidedError(f"it crashed with exit status {process.returncode}{cause}")
    log: Log = pickle.loads(answer.read_bytes())
    return log


def _watch(process: subprocess.Popen[bytes], settings: Settings) -> None:
    seconds, megabytes = settings.validator_timeout, settings.validator_memory
    deadline = time.monotonic() + seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
            return
        if time.monotonic() > deadline:
            raise UndecidedError(
                f"it was not done after {seconds:g} s; raise AUDITFLOW_VALIDATOR_TIMEOUT"
            )
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(process.pid).memory_info().rss > megabytes * 2**20:
                raise UndecidedError(
                    f"it exceeded {megabytes:,} MB of memory; raise AUDITFLOW_VALIDATOR_MEMORY"
                )
