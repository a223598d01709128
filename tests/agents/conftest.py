import pytest
from support.endpoint import serving


@pytest.fixture
def endpoint(monkeypatch):
    with serving(monkeypatch) as server:
        yield server
