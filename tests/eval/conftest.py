import pytest
from support import finmr


@pytest.fixture
def lists(draft):
    """Rule 0015's list for 2025, with Goodwill alone on it."""
    draft.write()


@pytest.fixture
def dataset(lists, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return finmr.save(tmp_path / "cases.jsonl", finmr.rows())


@pytest.fixture(autouse=True)
def without_plots(request, monkeypatch):
    """Drawing takes longer than all else in a small run."""
    if "plots" not in request.node.name:
        monkeypatch.setattr("auditflow.eval.plots.save_plots", lambda scores, folder: None)
