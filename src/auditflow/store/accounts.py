"""The people who may sign in to the review app, and their sessions.

A password is kept as its Argon2 hash and a session as its SHA-256, so a copy of the store signs
nobody in.
"""

import hashlib
import secrets
import threading
import unicodedata
from datetime import timedelta

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.store.columns import now, storable
from auditflow.store.database import NotStoredError, upsert
from auditflow.store.reviews import MAX_NAME
from auditflow.store.store import Store
from auditflow.store.tables import accounts, passwords, sessions

MIN_PASSWORD = 12
SESSION_LIFE = timedelta(days=7)

_HASHING = threading.Semaphore(2)  # each hash takes 64 MB


def names(store: Store) -> list[str]:
    with store.database.reading() as connection:
        return list(connection.scalars(sa.select(accounts.c.name).order_by(accounts.c.name)))


def folded(name: str) -> str:
    """Names that differ only in case or spacing are one person's."""
    return _tidy(name).casefold()


def add(store: Store, name: str, password: str) -> str:
    """Returns the name as it is kept."""
    name = _tidy(name)
    if not (0 < len(name) <= MAX_NAME and name.isprintable()):
        raise UsageError(f"a name is 1 to {MAX_NAME} printable characters; give another")
    hashed = _new_hash(password)
    with store.database.writing() as connection:
        if known := _find(connection, name):
            raise UsageError(
                f"there is an account {known} already; `auditflow accounts password` changes its "
                "password"
            )
        connection.execute(accounts.insert(), {"name": name, "created_at": now()})
        connection.execute(passwords.insert(), {"account": name, "hash": hashed})
    return name


def set_password(store: Store, name: str, password: str) -> str:
    """Ends the account's sessions."""
    hashed = _new_hash(password)
    with store.database.writing() as connection:
        name = _known(connection, name)
        upsert(connection, passwords, {"account": name, "hash": hashed}, "account")
        connection.execute(sessions.delete().filter_by(account=name))
    return name


def remove(store: Store, name: str) -> str:
    """Ends the account's sessions. Its decisions and sign-offs keep their name."""
    with store.database.writing() as connection:
        name = _known(connection, name)
        for table in (passwords, sessions):
            connection.execute(table.delete().filter_by(account=name))
        connection.execute(accounts.delete().filter_by(name=name))
    return name


def sign_in(store: Store, name: str, password: str) -> str | None:
    """Starts a session and returns its secret, if the password is that account's."""
    with store.database.reading() as connection:
        account = _find(connection, name)
        own = sa.select(passwords.c.hash).filter_by(account=account)
        hashed = connection.scalar(own)
    if not _matches(hashed, password):
        return None
    secret = secrets.token_urlsafe()
    with store.database.writing() as connection:
        if connection.scalar(own.with_for_update()) != hashed:  # changed while it was checked
            return None
        connection.execute(sessions.delete().where(sessions.c.expires_at <= now()))
        row = {"digest": _digest(secret), "account": account, "expires_at": now() + SESSION_LIFE}
        connection.execute(sessions.insert(), row)
    return secret


def of_session(store: Store, secret: str) -> str | None:
    live = sessions.c.digest == _digest(secret), sessions.c.expires_at > now()
    with store.database.reading() as connection:
        name: str | None = connection.scalar(sa.select(sessions.c.account).where(*live))
        return name


def sign_out(store: Store, secret: str) -> None:
    if of_session(store, secret):  # the token's cookie needs no store that can be written
        with store.database.writing() as connection:
            connection.execute(sessions.delete().filter_by(digest=_digest(secret)))


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def _find(connection: sa.Connection, name: str) -> str | None:
    known = connection.scalars(sa.select(accounts.c.name)).all()  # SQLite folds only ASCII
    return {folded(each): each for each in known}.get(folded(name))


def _known(connection: sa.Connection, name: str) -> str:
    if known := _find(connection, name):
        return known
    raise NotStoredError(f"there is no account {name}; `auditflow accounts` lists them")


def _new_hash(password: str) -> str:
    password = _as_typed(password)
    if len(password) < MIN_PASSWORD or not password.isprintable():
        raise UsageError(
            f"a password is at least {MIN_PASSWORD} printable characters; choose another"
        )
    return _hash(password)


def _hash(password: str) -> str:
    from argon2 import PasswordHasher  # of the `web` extra

    with _HASHING:
        return PasswordHasher().hash(password)


def _matches(hashed: str | None, password: str) -> bool:
    from argon2 import PasswordHasher, exceptions

    password = storable(_as_typed(password))
    if hashed is None:
        _hash(password)  # so that the time taken does not say which names have accounts
        return False
    try:
        with _HASHING:
            return PasswordHasher().verify(hashed, password)
    except exceptions.VerifyMismatchError:
        return False


def _as_typed(password: str) -> str:
    """Keyboards differ in how they encode an accented letter."""
    return unicodedata.normalize("NFKC", password)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
