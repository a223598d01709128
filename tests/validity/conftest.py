import itertools
import zipfile
from pathlib import Path

import pytest
from support.invalid import TAXONOMY, example_with
from typer.testing import CliRunner

from auditflow.cli.app import build_app

PLUGINS = Path(__file__).with_name("plugins")


@pytest.fixture
def filing(tmp_path, monkeypatch):
    """Makes a copy of the example, with these edits."""
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(TAXONOMY))
    numbers = itertools.count(1)
    return lambda *edits: example_with(tmp_path / f"draft{next(numbers)}", *edits)


@pytest.fixture
def zipped():
    def zipped(folder):
        with zipfile.ZipFile(path := folder.with_suffix(".zip"), "w") as archive:
            for file in sorted(folder.iterdir()):
                archive.write(file, file.name)
        return path

    return zipped


@pytest.fixture
def invoke():
    return lambda *arguments: CliRunner().invoke(
        build_app(), list(map(str, arguments)), catch_exceptions=False
    )


@pytest.fixture
def stand_ins(monkeypatch, tmp_path):
    monkeypatch.setenv("AUDITFLOW_EDGAR_PLUGIN", str(PLUGINS / "EDGAR"))
    monkeypatch.setenv("AUDITFLOW_XULE_PLUGIN", str(PLUGINS / "xule"))
    monkeypatch.setenv("STAND_IN_PID", str(tmp_path / "pid"))
