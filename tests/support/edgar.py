"""A loopback EDGAR, which serves the SEC's documented replies and enforces its rules."""

import json
import threading
import time
from collections import defaultdict, deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

REFUSAL = (
    b"<html><title>SEC.gov | Your Request Originates from an Undeclared Automated Tool</title>"
)
# What EDGAR's two hosts answer for a file that they do not have.
ERROR = '<?xml version="1.0" encoding="UTF-8"?>\n<Error><Code>{}</Code></Error>'
NOT_IN_ARCHIVES = (403, ERROR.format("AccessDenied").encode(), {})
NOT_IN_DATA = (404, ERROR.format("NoSuchKey").encode(), {})
INDEX_HEAD = (
    "Description:           XBRL Index of EDGAR Dissemination Feed\n"
    "Last Data Received:    March 31, 2025\n\n\n"
    f"CIK|Company Name|Form Type|Date Filed|Filename\n{'-' * 80}\n"
)


class Filed(NamedTuple):
    cik: int
    number: str
    form: str
    date: str
    package: bytes | None  # None for a filing with no XBRL

    @property
    def path(self):
        folder = f"/Archives/edgar/data/{self.cik}/{self.number.replace('-', '')}"
        return f"{folder}/{self.number}-xbrl.zip"


class Request(NamedTuple):
    path: str
    agent: str
    at: float


class Edgar:
    """`mishaps[PATH]` holds (status, body, headers) to give, each once, before the true reply."""

    RECENT = 4  # filings in a filer's first page; the SEC's has a thousand

    def __init__(self):
        self.tickers, self.filings, self.requests = {}, [], []
        self.mishaps = defaultdict(deque)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def file(self, *fields):
        self.filings.append(Filed(*fields))
        return self.filings[-1]

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def reply(self, path, agent):
        self.requests.append(Request(path, agent, time.monotonic()))
        if "@" not in agent:
            return 403, REFUSAL, {}
        if self.mishaps[path]:
            return self.mishaps[path].popleft()
        body = self._site().get(path)
        absent = NOT_IN_ARCHIVES if path.startswith("/Archives/") else NOT_IN_DATA
        return (200, body, {}) if body else absent

    def _site(self):
        companies = {
            str(n): {"cik_str": cik, "ticker": ticker, "title": "A Company"}
            for n, (ticker, cik) in enumerate(self.tickers.items())
        }
        site = {"/files/company_tickers.json": json.dumps(companies).encode()}
        for cik in {filing.cik for filing in self.filings}:
            site |= self._submissions(cik)
        for f in (filing for filing in self.filings if filing.package):
            site[f.path] = f.package
            quarter = f"{f.date[:4]}/QTR{(int(f.date[5:7]) + 2) // 3}"
            index = f"/Archives/edgar/full-index/{quarter}/xbrl.idx"
            row = f"{f.cik}|SOCIÉTÉ A|{f.form}|{f.date}|edgar/data/{f.cik}/{f.number}.txt\n"
            site[index] = site.get(index, INDEX_HEAD.encode()) + row.encode("latin-1")
        return site

    def _submissions(self, cik):
        own = sorted((f for f in self.filings if f.cik == cik), key=lambda f: f.date, reverse=True)
        recent, older = own[: self.RECENT], own[self.RECENT :]
        name = f"CIK{cik:010}-submissions-001.json"
        files = [
            {
                "name": name,
                "filingCount": len(older),
                "filingFrom": older[-1].date,
                "filingTo": f.date,
            }
            for f in older[:1]
        ]
        filings = {"recent": _columns(recent), "files": files}
        first = {"cik": f"{cik:010}", "name": "A Company", "filings": filings}
        return {
            f"/submissions/CIK{cik:010}.json": json.dumps(first).encode(),
            f"/submissions/{name}": json.dumps(_columns(older)).encode(),
        }


def _columns(filings):
    return {
        "accessionNumber": [filing.number for filing in filings],
        "filingDate": [filing.date for filing in filings],
        "form": [filing.form for filing in filings],
        "isXBRL": [int(filing.package is not None) for filing in filings],
    }


def _handler(edgar):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, headers = edgar.reply(self.path, self.headers.get("User-Agent", ""))
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    return Handler
