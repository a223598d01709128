import pytest
from support.publisher import publisher


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def filing(draft, cache, monkeypatch):
    """Has one finding, and a taxonomy that is not on this machine."""
    draft.fact("Goodwill", -5)
    monkeypatch.delenv("AUDITFLOW_TAXONOMY_DIR")
    return draft.write()


@pytest.fixture
def server(draft, filing, monkeypatch):
    with publisher(draft.taxonomy) as server:
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_MIRROR", server.url)
        yield server
