"""Filings are drafts of reports; uploads, their files, accounts and sign-offs are kept."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from auditflow.store import earlier_formats, search
from auditflow.store.migrations.grants import grant_as_on, grant_to_writers

revision = "4"
down_revision = "3"

TIME = sa.DateTime(timezone=True)
_VIEW = """
CREATE VIEW v_drafts AS
SELECT d.sha256, d.report,
       row_number() OVER (PARTITION BY d.report ORDER BY d.position, d.sha256) AS draft,
       row_number() OVER (PARTITION BY d.report ORDER BY d.position DESC, d.sha256 DESC) = 1
           AS is_current
FROM drafts d
WHERE d.removed_at IS NULL
"""


def upgrade() -> None:
    tables = [*_drafts(), *_uploads(), *_people()]
    search.extend_stored_words(op.get_bind())
    if op.get_bind().dialect.name != "sqlite":
        grant_as_on("v_findings", "v_drafts")
        for table in tables:
            if table != "passwords":
                grant_as_on("findings", table)
            grant_to_writers(table)


def _drafts() -> list[str]:
    table = _table(
        "drafts",
        _filing(primary_key=True),
        *_columns("report", sa.Text),
        *_columns("position", sa.BigInteger),
        *_columns("removed_at", TIME, nullable=True),
        *_columns("removed_by", sa.Text, nullable=True),
    )
    op.create_index("ix_drafts_report_position", "drafts", ["report", "position"])
    op.execute(f"INSERT INTO drafts (sha256, report, position) {earlier_formats.DRAFTS}")
    op.execute(_VIEW)
    return [table]


def _uploads() -> list[str]:
    return [
        _table(
            "uploads",
            _id(),
            *_columns("name state", sa.Text),
            *_columns("received_at", TIME),
            *_columns("received_by outcome error", sa.Text, nullable=True),
            sa.Column("run", sa.Integer, sa.ForeignKey("runs.id")),
            *_columns("dismissed", sa.Boolean),
            *_columns("dismissed_by note company entity form period_end", sa.Text, nullable=True),
            *_columns("attempts", sa.Integer),
            *_columns("claimed_until", TIME, nullable=True),
            sa.Index("ix_uploads_state_id", "state", "id"),
        ),
        _table(
            "upload_files",
            sa.Column("upload", sa.Integer, sa.ForeignKey("uploads.id"), primary_key=True),
            *_file(),
        ),
        _table("kept_files", _filing(primary_key=True), *_file()),
        _table(
            "corrections",
            _id(),
            _filing(nullable=False),
            *_columns("repairs", sa.JSON),
            *_columns("state", sa.Text),
            *_columns("requested_at", TIME),
            *_columns("requested_by error name", sa.Text, nullable=True),
            *_columns("result", sa.JSON, nullable=True),
            *_columns("content", sa.LargeBinary, nullable=True),
        ),
    ]


def _people() -> list[str]:
    op.add_column("reviews", sa.Column("identity", sa.Text))
    return [
        _table("accounts", _key("name"), *_columns("created_at", TIME)),
        _table("passwords", _account(primary_key=True), *_columns("hash", sa.Text)),
        _table("sessions", _key("digest"), _account(nullable=False), *_columns("expires_at", TIME)),
        _table(
            "assignments",
            _key("key"),
            *_columns("assignee assigned_by", sa.Text),
            *_columns("assigned_at", TIME),
        ),
        _table(
            "sign_offs",
            _id(),
            _filing(nullable=False, index=True),
            *_columns("signer note", sa.Text),
            *_columns("identity", sa.Text, nullable=True),
            *_columns("signed_at", TIME),
            *_columns("basis", sa.JSON),
            *_columns("changes", sa.JSON, nullable=True),
        ),
    ]


def _table(name: str, *columns: sa.Column[Any] | sa.Index) -> str:
    op.create_table(name, *columns)
    return name


def _columns(names: str, kind: Any, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _filing(**options: Any) -> sa.Column[str]:
    return sa.Column("sha256", sa.Text, sa.ForeignKey("filings.sha256"), **options)


def _account(**options: Any) -> sa.Column[str]:
    return sa.Column("account", sa.Text, sa.ForeignKey("accounts.name"), **options)


def _file() -> list[sa.Column[Any]]:
    return [_key("name"), *_columns("content", sa.LargeBinary)]
