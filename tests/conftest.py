import os
import subprocess
import sys
import tarfile

import pytest
from filelock import FileLock
from hypothesis import settings
from support.draft import Draft
from support.needs import SHARED, need

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """One folder for the whole run, shared by pytest-xdist's workers."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(autouse=True)
def isolated(monkeypatch, run_folder, tmp_path):
    """No test sees the user's settings, cache or store, or reaches past loopback."""
    for name in list(os.environ):
        if name.startswith(("AUDITFLOW_", "OPENAI_", "AZURE_OPENAI_")) and not name.startswith(
            "AUDITFLOW_TEST_"
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(run_folder / "cache"))
    monkeypatch.setenv("AUDITFLOW_DATABASE_URL", f"sqlite:///{tmp_path}/store.db")
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_MIRROR", "http://127.0.0.1:1")
    monkeypatch.setenv("AUDITFLOW_EDGAR_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("AUDITFLOW_EDGAR_DATA_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("AUDITFLOW_FINMR_URL", "http://127.0.0.1:1/finmr.parquet")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")


@pytest.fixture
def draft(tmp_path, monkeypatch):
    draft = Draft(tmp_path)
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(draft.taxonomy))
    return draft


@pytest.fixture(scope="session")
def mirror(run_folder):
    archive = SHARED / "taxonomies.tar.xz"
    need(archive.is_file(), "the real filings and taxonomies in ../shared")
    with FileLock(run_folder / "mirror.lock"):
        if not (run_folder / "taxonomies").is_dir():
            with tarfile.open(archive) as tar:
                tar.extractall(run_folder, filter="data")
    return run_folder / "taxonomies"


@pytest.fixture
def shared(mirror, monkeypatch):
    """The folder of real filings, with their taxonomies in place."""
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(mirror))
    return SHARED


@pytest.fixture
def run():
    """Runs the command in a process of its own."""

    def run(*arguments, timeout=300, **options):
        command = [sys.executable, "-m", "auditflow", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)

    return run
