"""How long the review app takes to serve each page, with 100,000 findings stored.

    python benchmarks/pages.py STORE.db [FILING...]

A store that does not exist yet is filled with copies of the filings' results, or the example's,
each under a new identity: two reports of two drafts a company, all in one screening, one finding in
twenty reviewed, and one report in ten signed off. To save disk, one copy in twenty keeps its
trails; only a finding's own page reads them.
"""

import argparse
import hashlib
import itertools
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.store import FindingQuery, Store, draft_lists, sign_off_basis, sign_offs

TARGET_MS = 300


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def copy_of(result, number):
    ids = {finding.id: digest(finding.id, number)[:16] for finding in result.findings}
    filing = {
        "sha256": digest(number),
        "source": f"filing-{number}.zip",
        "cik": f"{number // 4 + 1:010}",
        "entity": f"Company {number // 4 + 1}",
        "form": "10-K",
        "period_end": f"{2020 + number // 4 % 5 + number % 4 // 2}-12-31",
    }
    trail = {"trail": []} if number % 20 else {}
    findings = [
        finding.model_copy(update={"id": ids[finding.id], "key": ids[finding.id], **trail})
        for finding in result.findings
    ]
    # As in an audit, a problem is one company's.
    findings = [f.model_copy(update={"problem": f"{number // 4}:{f.problem}"}) for f in findings]
    causes = [
        cause.model_copy(update={"resolves": [ids[id] for id in cause.resolves]})
        for cause in result.causes
    ]
    changes = {"filing": result.filing.model_copy(update=filing), "findings": findings}
    return result.model_copy(update=changes | {"causes": causes})


def fill(store, filings, wanted):
    results = [auditflow.audit(filing, offline=True) for filing in filings]
    results.sort(key=lambda result: -len(result.findings))
    if not results[0].findings:
        sys.exit("none of the filings has a finding")
    plan, total = [], 0
    for result in itertools.cycle(results):
        plan.append(result)
        if (total := total + len(result.findings)) >= wanted:
            break
    sources = [f"filing-{number}.zip" for number in range(len(plan))]
    screening = store.start_screening("copies", sources, [r.rule for r in results[0].rules])
    states = itertools.cycle(["waived", "confirmed", "false_positive"])
    counter = itertools.count()
    for number, result in enumerate(plan):
        copy = copy_of(result, number)
        store.save(copy, screening=screening)
        for finding in copy.findings:
            if next(counter) % 20 == 0:
                store.review(finding.id, next(states), by="Benchmark", note="A note")
        if number % 20 == 1:
            sign_off(store, copy.filing.sha256)
    store.finish_screening(screening)


def sign_off(store, sha256):
    with store.database.writing() as connection:
        seen = sign_off_basis.read(connection, [sha256])[sha256].digest
        sign_offs.sign(connection, sha256, seen, "Benchmark", None, "A note")


def upload(client, filing):
    """The pages that need a filing's own files."""
    [sent] = client.post("/api/uploads", files={"files": (filing.name, filing.read_bytes())}).json()
    while not sent["run"]:
        if sent["error"]:
            sys.exit(sent["error"])
        time.sleep(1)
        sent = client.get(f"/api/uploads/{sent['id']}").json()
    return [f"/runs/{sent['run']}{page}" for page in ("", "/filing", "/repairs", "/statements")]


def paths(store):
    rule = store.counts(FindingQuery(), "rule", 1)[0].value
    largest, second = (draft_lists.of_filing(store, digest(number)) for number in (0, 1))
    with_trail = store.findings(FindingQuery(run=1), 1)[0].id
    last = store.count(FindingQuery()) // 50
    return [
        *("/", "/?company=company+7", "/findings", f"/findings?page={last}"),
        *(f"/findings?rule={rule}", "/findings?search=total+cash", "/findings?search=absent-word"),
        *("/findings?review=unreviewed", "/findings?review=open", "/findings?review=waived"),
        "/findings?needs_review=true&order=conflict",
        f"/findings?review=unreviewed&order=trust&page={last // 2}",
        "/findings?company=company+1&form=10-K&period=2023",
        "/findings?screening=1",
        *(f"/findings?{way}={50 * 10**7}" for way in ("after", "before", "near")),
        f"/findings?search={largest.cik}",  # the worst search: just over a page, and far down
        f"/findings/{with_trail}?review=unreviewed&at=5000",
        *(f"/runs/{largest.id}", f"/companies/{largest.cik}", "/overview", "/screenings/1"),
        *(f"/runs/{second.id}{page}" for page in ("", "/changes", "/sign-off", "/statements")),
        *(f"/reports/{second.report}", "/api/findings", "/docs"),
    ]


def measure(client, server, path, repeats):
    """Milliseconds: the first request, the median of the rest, and the server's mean CPU time."""
    times, before = [], sum(server.cpu_times()[:2])
    for _ in range(repeats + 1):
        start = time.perf_counter()
        client.get(path).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
    cpu = 1000 * (sum(server.cpu_times()[:2]) - before) / len(times)
    return times[0], statistics.median(times[1:]), cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("store", type=Path)
    parser.add_argument("filings", nargs="*", default=[EXAMPLE])
    parser.add_argument("--inline", type=Path, help="a zip to upload, for the viewer's pages")
    parser.add_argument("--findings", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=9)
    args = parser.parse_args()
    os.environ["AUDITFLOW_DATABASE_URL"] = f"sqlite:///{args.store}"
    is_new = not args.store.exists()
    with Store() as store:
        if is_new:
            fill(store, args.filings, args.findings)
        print(f"{store.count(FindingQuery()):,} findings, {store.screening(1).total:,} filings")
        pages = paths(store)
    command = [sys.executable, "-m", "auditflow", "serve", "--port", "0", "--offline"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://\S+", process.stderr.readline())[0]
            client = httpx.Client(base_url=address, timeout=60, trust_env=False)
            client.get("/static/app.css")  # waits until the app answers
            pages += upload(client, args.inline) if args.inline else []
            print("   first   median      CPU  (ms)")
            medians = []
            for path in pages:
                figures = measure(client, psutil.Process(process.pid), path, args.repeats)
                medians.append(figures[1])
                print(*(f"{figure:8.0f}" for figure in figures), f" {path}")
        finally:
            process.terminate()
    print(f"Slowest median: {max(medians):.0f} ms; the target is {TARGET_MS} ms.")
    return int(max(medians) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
