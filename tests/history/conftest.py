import json
import sys

import pytest
from support.company import Company
from support.edgar import Edgar
from typer.testing import CliRunner

from auditflow.cli.app import build_app


@pytest.fixture
def company(tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(tmp_path / "taxonomy"))
    return Company(tmp_path)


@pytest.fixture
def invoke():
    interval = sys.getswitchinterval()
    yield lambda *arguments: CliRunner().invoke(
        build_app(), list(map(str, arguments)), catch_exceptions=False
    )
    sys.setswitchinterval(interval)


@pytest.fixture
def audit(invoke):
    """The exit status and the JSON of the history tie alone."""

    def audit(*arguments):
        done = invoke("audit", *arguments, "--rules", "TIE-HISTORY", "--format", "json")
        return done.exit_code, json.loads(done.stdout)

    return audit


@pytest.fixture
def edgar(tmp_path, monkeypatch):
    edgar = Edgar()
    monkeypatch.setenv("AUDITFLOW_EDGAR_URL", edgar.url)
    monkeypatch.setenv("AUDITFLOW_EDGAR_DATA_URL", edgar.url)
    monkeypatch.setenv("AUDITFLOW_USER_AGENT", "Test Co audit@example.com")
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    yield edgar
    edgar.close()
