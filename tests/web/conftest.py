from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from support.browser import new_page, page  # noqa: F401
from support.filings import filing  # noqa: F401
from support.postgres import database_url, postgres_server  # noqa: F401

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.store import Store
from auditflow.web.access import Access
from auditflow.web.app import create_app
from auditflow.web.uploads import Uploads
from auditflow.workers.job import JobOptions
from auditflow.workers.limits import Limits
from auditflow.workers.pool import Pool


@pytest.fixture
def store():
    with Store() as store:
        yield store


@pytest.fixture
def example(store):
    """The packaged example's result, stored as run 1."""
    result = auditflow.audit(EXAMPLE, rules="core")
    store.save(result)
    return result


@pytest.fixture
def open_app(store):
    with ExitStack() as stack:

        def open_app(access=None, rules=("0015", "0117", "0126"), **limits):
            pool = stack.enter_context(Pool(1, Limits(**limits)))
            uploads = Uploads(store, pool, JobOptions(rules, True, False))
            app = create_app(store, stack.enter_context(uploads), access or Access())
            return stack.enter_context(TestClient(app, base_url="http://localhost:8000"))

        yield open_app


@pytest.fixture
def client(open_app):
    return open_app()
