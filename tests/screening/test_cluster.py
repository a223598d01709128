"""A real scheduler and workers on loopback. The workers start in an empty folder, with no
taxonomy, no store and a cache of their own, and the client names its filings by relative paths."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, suppress

import psutil
import pytest
from distributed import Client
from support.batch import is_gone, reports, start_screen, wait_for
from support.company import POSITION, Company

from auditflow.store import Store


class Dask:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        record = folder / "scheduler.json"
        options = ["--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.scheduler = self._start("scheduler", *options, "--scheduler-file", record)
        wait_for(lambda: record.exists() and record.read_text().endswith("}"))
        self.address = json.loads(record.read_text())["address"]

    def add_worker(self, *options):
        quiet = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return self._start("worker", self.address, "--nthreads", "1", *quiet, *options)

    def _start(self, *arguments):
        home = self._folder / str(len(list(self._folder.iterdir())))
        home.mkdir()
        settings = {
            "AUDITFLOW_CACHE_DIR": str(home),
            "AUDITFLOW_TAXONOMY_DIR": "",
            "AUDITFLOW_DATABASE_URL": "none",
            "DASK_TEMPORARY_DIRECTORY": str(home),
        }
        process = psutil.Popen(
            [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"],
            cwd=home,
            env=os.environ | settings,
            stderr=subprocess.DEVNULL,
        )
        self._stack.callback(end, process)
        return process


def end(process):
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


@pytest.fixture
def dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("dask"), stack)


def test_a_worker_is_sent_each_filings_history(dask, invoke, tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(tmp_path / "taxonomy"))
    company = Company(tmp_path)
    company.annual(2024).write()
    draft = company.annual(2025, last_year=POSITION | {"Cash": 4977}).write()
    dask.add_worker()
    options = ["--scheduler", dask.address, "--rules", "TIE-HISTORY", "--format", "jsonl"]
    done = invoke("screen", draft, "--previous", company.folder, "--offline", *options)
    assert [finding["expected"] for finding in json.loads(done.stdout)["findings"]] == ["4130"]


def test_a_cluster_that_loses_a_worker_gives_the_local_results(
    batch, dask, screen, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    batch.zips(40)
    batch.unpacked("page", 2, inline=True)
    (batch.folder / "z-broken.zip").write_text("no zip")
    names = ["filings", "unpacked/page"]
    doomed, _ = dask.add_worker("--no-nanny", "--name", "doomed"), dask.add_worker()
    with Client(dask.address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        workers = client.scheduler_info()["workers"]
        [address] = [address for address in workers if workers[address]["name"] == "doomed"]
        with start_screen(*names, "--scheduler", dask.address, "--offline") as process:
            printed = process.stdout.readline()
            wait_for(lambda: doomed.children() and client.processing()[address])
            orphans = doomed.children(recursive=True)
            doomed.kill()
            printed += process.stdout.read()
    assert process.returncode == 2
    assert printed == screen(*names, "--no-store").stdout
    with Store() as store:
        assert (len(store.runs()), len(store.failures())) == (41, 1)
    wait_for(lambda: all(map(is_gone, orphans)))

    slow = batch.zip("slow", lines=3000)
    done = screen(slow, "--scheduler", dask.address, "--timeout", 0.01)
    assert "limit of 0.01 s" in reports(done.stdout)[0]["error"]


def test_a_lost_scheduler_ends_the_run_and_blames_no_filing(batch, dask):
    with start_screen(batch.zip("a"), "--scheduler", dask.address) as process:
        assert "no workers yet" in process.stderr.readline()
        dask.scheduler.kill()
        [complaint] = process.stderr.read().splitlines()
    assert complaint.startswith(f"auditflow: the cluster at {dask.address} failed")
    assert process.returncode == 2
    with Store() as store:
        assert store.failures() == []


def test_an_absent_scheduler_is_named(batch, run):
    done = run("screen", batch.zip("a"), "--scheduler", "nonsense://127.0.0.1:1")
    assert done.returncode == 2
    assert done.stderr.startswith("auditflow: no Dask scheduler answers at nonsense://127.0.0.1:1")


def test_the_missing_extra_is_named(batch):
    script = "import sys; sys.modules['distributed'] = None; from auditflow.cli import main; main()"
    arguments = ["screen", batch.zip("a"), "--scheduler", "tcp://127.0.0.1:1"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert done.returncode == 2
    assert b"auditflow-xbrl[dask]" in done.stderr
