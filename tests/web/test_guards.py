import socket
import subprocess
import sys

import httpx
import pytest
from fastapi import Response
from support.app import serving

from auditflow.web.access import Access

DECISION = {"state": "waived", "by": "A", "note": "Known"}
TOKEN = "a-token-for-this-test"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1", 200),
        ("[::1]:8000", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("other.example@localhost", 400),
        ("[::1", 400),
    ],
)
def test_only_loopback_names_are_answered(client, host, status):
    for path in ("/", "/api/findings", "/static/app.css"):
        assert client.get(path, headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "accepted"),
    [
        ({}, True),
        ({"Origin": "http://localhost:8000"}, True),
        ({"Sec-Fetch-Site": "same-origin"}, True),
        ({"Origin": "http://other.example"}, False),
        ({"Origin": "http://localhost:9000"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
    ],
)
def test_posts_from_other_sites_change_nothing(client, store, example, headers, accepted):
    id = example.findings[0].id
    form = client.post(f"/findings/{id}", data=DECISION, headers=headers)
    another = DECISION | {"note": "A repeat would be saved once"}
    api = client.post(f"/api/findings/{id}/reviews", json=another, headers=headers)
    assert (form.status_code, api.status_code) == ((200, 201) if accepted else (403, 403))
    assert len(store.finding(id).reviews) == 2 * accepted


def test_with_a_token_nothing_is_shown_or_changed_without_it(open_app, example):
    client = open_app(Access.for_host("127.0.0.1", ["audit.example"], TOKEN))
    for path in ("/", "/findings", "/runs/1", "/api/runs/1", "/api/findings.csv", "/openapi.json"):
        refused = client.get(path, headers={"Authorization": "Bearer wrong"})
        assert refused.status_code == 401 and "Lantern" not in refused.text
        assert client.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert client.post(f"/findings/{example.findings[0].id}", data=DECISION).status_code == 401
    assert client.get("/", headers={"Host": "audit.example"}).status_code == 401
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400


def test_signing_in_leads_back_to_the_page_and_never_elsewhere(open_app, example):
    client = open_app(Access(token=TOKEN))
    assert client.post("/sign-in", data={"token": "wrong"}).status_code == 401
    assert client.get("/runs/1").status_code == 401
    assert "Lantern" in client.post("/sign-in", data={"token": TOKEN, "back": "/runs/1"}).text
    assert TOKEN not in str(dict(client.cookies))
    for back in ("//other.example", "http://other.example", "/\\other.example"):
        sent = client.post("/sign-in", data={"token": TOKEN, "back": back}, follow_redirects=False)
        assert sent.headers["location"] == "/"


def test_a_route_keeps_its_own_policy_and_gets_the_other_headers(client):
    own = {"Content-Security-Policy": "default-src 'none'; frame-ancestors 'self'"}
    client.app.add_api_route("/framed", lambda: Response(headers=own))
    headers = client.get("/framed").headers
    assert headers.get_list("Content-Security-Policy") == list(own.values())
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_a_body_past_the_limit_is_refused_unread(client):
    huge = client.post("/api/uploads", headers={"Content-Length": "200000001"})
    assert huge.status_code == 413 and "200 MB" in huge.json()["error"]
    assert client.post("/findings/abcd", content=b"x" * 600_000).status_code == 413
    assert client.post("/api/uploads", content=iter([b"x"])).status_code == 411


@pytest.mark.parametrize("options", [("--host", "0.0.0.0"), ("--allow-host", "audit.example")])
def test_the_app_does_not_start_beyond_loopback_without_a_token(run, options):
    done = run("serve", "--port", "0", *options, timeout=60)
    assert done.returncode == 2 and "AUDITFLOW_TOKEN" in done.stderr


def test_the_command_listens_on_loopback_takes_its_token_and_stops_quietly(monkeypatch):
    monkeypatch.setenv("AUDITFLOW_TOKEN", TOKEN)
    with serving() as (address, process):
        assert address.startswith("http://127.0.0.1:")
        assert httpx.get(address, timeout=60, trust_env=False).status_code == 401
        process.terminate()
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "choose another --port" in done.stderr


@pytest.mark.parametrize("missing", ["fastapi", "uvicorn", "python_multipart", "argon2"])
def test_a_missing_extra_is_named(missing):
    code = f"import sys; sys.modules[{missing!r}] = None; import auditflow.cli as c; c.main()"
    command = [sys.executable, "-c", code, "serve", "--port", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "auditflow-xbrl[web]" in done.stderr
