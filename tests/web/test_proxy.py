"""A name from a sign-on proxy, in the shapes that nginx and oauth2-proxy send."""

import base64

import pytest

from auditflow.errors import UsageError
from auditflow.web.access import Access
from auditflow.web.proxy import SECRET_HEADER, Proxy

SECRET, HEADER, NAME = "the-proxy-secret-of-this-test", "X-Forwarded-Email", "zoë@example.com"
NAMED, PROVED = (HEADER, NAME.encode()), (SECRET_HEADER, SECRET)


def basic(password):
    return "Authorization", b"Basic " + base64.b64encode(f"10234:{password}".encode())


@pytest.mark.parametrize(
    ("headers", "admitted"),
    [
        ([NAMED, PROVED], True),
        ([NAMED, basic(SECRET)], True),
        ([NAMED, PROVED, ("Authorization", "Bearer an-id-token")], True),
        ([NAMED], False),
        ([NAMED, (SECRET_HEADER, "wrong")], False),
        ([NAMED, basic("wrong")], False),
        ([NAMED, ("Authorization", b"Basic \xff")], False),
        ([PROVED], False),
        ([(HEADER, " "), PROVED], False),
        ([(HEADER, "x" * 201), PROVED], False),
        ([(HEADER, "reviewer@example.com"), NAMED, PROVED], False),
    ],
)
def test_one_name_is_believed_and_only_with_the_secret(open_app, headers, admitted):
    page = open_app(Access(proxy=Proxy(HEADER, SECRET))).get("/", headers=headers)
    assert (page.status_code, NAME in page.text) == ((200, True) if admitted else (401, False))


def test_the_header_means_nothing_where_no_proxy_is_named(client):
    assert NAME not in client.get("/", headers=[NAMED, PROVED]).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((HEADER, None, None), "AUDITFLOW_PROXY_SECRET"),
        ((HEADER, "short", None), "AUDITFLOW_PROXY_SECRET"),
        ((f"{HEADER}:", SECRET, None), "no header's name"),
        ((None, SECRET, "/oauth2/sign_out"), "add --proxy-header"),
    ],
)
def test_a_proxy_that_is_half_set_up_is_refused(options, cause):
    with pytest.raises(UsageError, match=cause):
        Proxy.from_options(*options)


def test_the_token_cannot_be_the_proxys_secret():
    with pytest.raises(UsageError, match="pass for anyone"):
        Access.for_host("127.0.0.1", token=SECRET, proxy=Proxy(HEADER, SECRET))
