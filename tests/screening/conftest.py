import sys

import pytest
from support.batch import Batch
from support.edgar import Edgar
from support.postgres import database_url, postgres_server  # noqa: F401
from typer.testing import CliRunner

from auditflow.cli.app import build_app


@pytest.fixture
def batch(tmp_path, monkeypatch):
    batch = Batch(tmp_path)
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(batch.taxonomy))
    return batch


@pytest.fixture
def invoke():
    """Runs the command in this process, whose workers need not import everything anew."""
    interval = sys.getswitchinterval()
    yield lambda *arguments: CliRunner().invoke(
        build_app(), list(map(str, arguments)), catch_exceptions=False
    )
    sys.setswitchinterval(interval)


@pytest.fixture
def screen(invoke):
    return lambda *arguments: invoke("screen", "--rules", "core", "--format", "jsonl", *arguments)


@pytest.fixture
def edgar(tmp_path, monkeypatch):
    edgar = Edgar()
    monkeypatch.setenv("AUDITFLOW_EDGAR_URL", edgar.url)
    monkeypatch.setenv("AUDITFLOW_EDGAR_DATA_URL", edgar.url)
    monkeypatch.setenv("AUDITFLOW_USER_AGENT", "Test Co audit@example.com")
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    yield edgar
    edgar.close()
