import pytest
from support.postgres import database_url, postgres_server  # noqa: F401

from auditflow import audit
from auditflow.audit import EXAMPLE
from auditflow.store import Store


@pytest.fixture
def store(database_url):  # noqa: F811
    with Store() as store:
        yield store


@pytest.fixture
def example(_audited={}):  # noqa: B006
    """The example's result under the core rules: a finding for each."""
    if not _audited:
        _audited["result"] = audit(EXAMPLE, rules="core")
    return _audited["result"]
