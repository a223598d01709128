import pytest
from support.filings import filing  # noqa: F401
from support.postgres import database_url, postgres_server  # noqa: F401
from typer.testing import CliRunner

from auditflow import audit
from auditflow.audit import EXAMPLE
from auditflow.cli.app import build_app
from auditflow.store import Store


@pytest.fixture
def store(database_url):  # noqa: F811
    with Store() as store:
        yield store


@pytest.fixture
def example():
    """A finding under each of the core rules, with causes and layouts."""
    return audit(EXAMPLE, rules="core")


@pytest.fixture
def command():
    """Runs the command in this process. A failure that a user can mend is raised."""

    def command(*arguments):
        return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)

    return command
