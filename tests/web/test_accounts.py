"""Accounts, their sessions, and the token beside them."""

from datetime import timedelta

import pytest
from typer.testing import CliRunner

from auditflow.cli.app import build_app
from auditflow.errors import UsageError
from auditflow.store import accounts, tables
from auditflow.web.access import Access

PASSWORD, OTHER = "a password for this test", "another long password"
TOKEN = "a-token-for-this-test"
COOKIE = "auditflow_session"


def command(*arguments, password=PASSWORD):
    done = CliRunner().invoke(
        build_app(), ["accounts", *arguments], input=f"{password}\n", catch_exceptions=False
    )
    return done.stdout


def sign_in(client, name="Controller", password=PASSWORD, **options):
    data = {"name": name, "password": password}
    return client.post("/sign-in", data=data, follow_redirects=False, **options)


def status_with(client, cookie):
    return client.get("/api/runs", headers={"Cookie": f"{COOKIE}={cookie}"}).status_code


def test_a_lone_user_is_asked_nothing_until_there_is_an_account(client):
    home = client.get("/sign-in")
    assert home.url.path == "/" and "Sign out" not in home.text
    assert "asks everyone to sign in" in command("add", "Controller")
    assert [client.get(path).status_code for path in ("/", "/api/runs")] == [401, 401]
    assert client.get("/sign-in").status_code == client.get("/static/app.css").status_code == 200
    assert sign_in(client, " controller ").status_code == 303
    assert "Signed in as </span>Controller" in client.get("/").text


@pytest.mark.parametrize("end", ["sign-out", "password", "remove", "expiry"])
def test_a_session_outlives_a_restart_and_really_ends(database_url, open_app, monkeypatch, end):
    command("add", "Controller")
    cookie = sign_in(open_app()).cookies[COOKIE]
    restarted = open_app()
    assert status_with(restarted, cookie) == 200
    if end == "sign-out":
        left = restarted.post("/sign-out", headers={"Cookie": f"{COOKIE}={cookie}"})
        assert (left.status_code, left.url.path) == (200, "/sign-in")
    elif end == "expiry":
        later = accounts.now() + accounts.SESSION_LIFE + timedelta(seconds=1)
        monkeypatch.setattr(accounts, "now", lambda: later)
    else:
        command(end, "controller", password=OTHER)
    assert status_with(restarted, cookie) == 401  # also where no account is left
    works = [sign_in(restarted, password=each).status_code == 303 for each in (PASSWORD, OTHER)]
    assert works == [end in ("sign-out", "expiry"), end == "password"]


def test_the_store_holds_no_password_and_no_cookie(client, store):
    command("add", "Controller")
    cookie = sign_in(client).cookies[COOKIE]
    with store.database.reading() as connection:
        [(_, hashed)] = connection.execute(tables.passwords.select())
        [(digest, *_)] = connection.execute(tables.sessions.select())
    assert hashed.startswith("$argon2id$") and status_with(client, cookie) == 200
    assert status_with(client, digest) == 401


def test_without_a_token_none_is_accepted(client):
    command("add", "Controller")
    assert client.post("/sign-in", data={"token": ""}).status_code == 401
    assert client.get("/api/runs", headers={"Authorization": "Bearer "}).status_code == 401
    assert status_with(client, Access().session) == 401


@pytest.mark.parametrize(
    ("address", "headers", "secure"),
    [
        ("http://localhost", {}, False),
        ("https://localhost", {}, True),
        ("http://localhost", {"Origin": "https://localhost"}, True),  # a proxy on another machine
    ],
)
def test_the_cookie_is_kept_from_scripts_and_from_plain_http(open_app, address, headers, secure):
    client = open_app(Access(token=TOKEN))
    sent = client.post(
        f"{address}/sign-in", data={"token": TOKEN}, headers=headers, follow_redirects=False
    )
    flags = set(sent.headers["set-cookie"].split("; "))
    assert {"HttpOnly", "SameSite=lax"} <= flags and ("Secure" in flags) == secure


def test_guessing_is_slowed_for_a_name_and_for_an_address(client):
    command("add", "Controller")
    command("add", "Reviewer")
    assert [sign_in(client, password=OTHER).status_code for _ in range(5)] == [401] * 5
    refused = sign_in(client, "CONTROLLER")
    assert refused.status_code == 429 and "Try again in" in refused.text
    assert 0 < int(refused.headers["Retry-After"]) <= 300
    assert sign_in(client, "Reviewer").status_code == 303
    guesses = [client.post("/sign-in", data={"token": "wrong"}).status_code for _ in range(24)]
    assert guesses == [401] * 23 + [429]


def test_a_wrong_name_reads_as_a_wrong_password(client):
    command("add", "Controller")
    for refused in (sign_in(client, "Nobody\x00"), sign_in(client, password="")):
        assert refused.status_code == 401 and "The name or the password is wrong" in refused.text


def test_the_token_works_beside_accounts_and_can_sign_out(open_app):
    command("add", "Controller")
    client = open_app(Access(token=TOKEN))
    assert client.get("/api/runs", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    home = client.post("/sign-in", data={"token": TOKEN, "back": "/sign-in"})
    assert home.status_code == 200
    client.post("/sign-out")
    assert client.get("/").status_code == 401


def test_a_form_sent_after_the_session_ended_says_that_nothing_was_saved(client):
    command("add", "Controller")
    refused = client.post("/findings/abcd", data={"state": "waived"})
    assert refused.status_code == 401 and "nothing was saved" in refused.text


def test_the_command_lists_accounts_and_refuses_what_it_cannot_keep():
    command("add", "Reviewer")
    command("add", "Contrôleur  général")
    for arguments, password, cause in (
        (("add", "REVIEWER"), PASSWORD, "an account Reviewer already"),
        (("add", " "), PASSWORD, "printable characters"),
        (("add", "A\x1b[2J"), PASSWORD, "printable characters"),
        (("add", "Controller"), "short", "at least 12"),
        (("password", "Nobody"), PASSWORD, "no account Nobody"),
        (("remove", "Nobody"), "", "no account Nobody"),
    ):
        with pytest.raises(UsageError, match=cause):
            command(*arguments, password=password)
    assert command() == command("list") == "Contrôleur général\nReviewer\n"
