import os
import signal
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from types import SimpleNamespace

import psutil
import pytest
from support.batch import is_gone, wait_for

import auditflow
from auditflow import AuditError
from auditflow.workers.limits import Limits
from auditflow.workers.pool import Pool


def test_a_worker_stays_warm_and_audits_as_the_caller_would(batch):
    filing = batch.zip("a", findings=2)
    with Pool(1) as pool:
        first = pool.submit(os.getpid).result()
        result = pool.submit(auditflow.audit, filing, rules="core").result()
        assert pool.submit(os.getpid).result() == first != os.getpid()
    assert result == auditflow.audit(filing, rules="core")
    assert not psutil.pid_exists(first)


@pytest.mark.parametrize(
    ("call", "limits", "cause"),
    [
        ((signal.raise_signal, signal.SIGTERM), Limits(), r"crashed \(Terminated\)"),
        ((signal.raise_signal, signal.SIGKILL), Limits(), "was killed"),
        ((os._exit, 7), Limits(), "exit status 7"),
        ((time.sleep, 600), Limits(seconds=2), "limit of 2 s"),
        (
            (exec, "import time; held = b'x' * 500 * 2**20; time.sleep(600)"),
            Limits(megabytes=500),
            "memory limit of 500 MB",
        ),
        ((int, "x"), Limits(), r"internal error \(ValueError"),
        ((auditflow.audit, "absent.zip"), Limits(), "no such file"),
    ],
)
def test_a_failure_names_its_cause_and_the_next_call_goes_on(call, limits, cause):
    with Pool(1, limits) as pool:
        failing, following = pool.submit(*call), pool.submit(abs, -3)
        with pytest.raises(AuditError, match=cause):
            failing.result()
        assert following.result() == 3


def test_a_crash_is_explained_where_there_is_no_sigkill(monkeypatch):
    """As on Windows."""
    names = {name: value for name, value in vars(signal).items() if name != "SIGKILL"}
    monkeypatch.setattr("auditflow.workers.worker.signal", SimpleNamespace(**names))
    with Pool(1) as pool, pytest.raises(AuditError, match=r"crashed \(Terminated\)"):
        pool.submit(signal.raise_signal, signal.SIGTERM).result()


def test_a_worker_that_died_while_idle_costs_no_filing():
    with Pool(1) as pool:
        worker = psutil.Process(pool.submit(os.getpid).result())
        worker.kill()
        wait_for(lambda: not worker.is_running())
        assert pool.submit(abs, -3).result() == 3


def test_a_worker_left_large_is_replaced():
    with Pool(1, Limits(megabytes=800)) as pool:
        first = pool.submit(os.getpid).result()
        pool.submit(exec, "import os; os.held = b'x' * 400 * 2**20").result()
        assert pool.submit(os.getpid).result() != first


def test_closing_cancels_running_and_waiting_calls():
    with Pool(1) as pool:
        futures = [pool.submit(time.sleep, 600) for _ in range(2)]
        wait_for(futures[0].running)
    for future in futures:
        with pytest.raises(CancelledError):
            future.result()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it ends when Python code next runs")
def test_a_worker_stuck_in_c_code_ends_with_its_killed_parent():
    script = (
        "from auditflow.workers.pool import Pool\n"
        "stuck = \"import os; os.write(2, b'!'); sum(range(10**15))\"\n"
        "Pool(1).submit(exec, stuck).result()"
    )
    with psutil.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.read(1) == b"!"
        family = parent.children(recursive=True)
        parent.kill()
    try:
        wait_for(lambda: all(map(is_gone, family)), seconds=30)
    finally:
        for process in family:
            if not is_gone(process):
                process.kill()
