"""Arelle's own command, unpatched, in a process of its own. Also the plug-in that it needs for
the SEC's transforms."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path


def messages(entries, taxonomies):
    """For each filing, the code, file and line of its errors and warnings."""
    job = json.dumps([[list(map(str, pages)) for pages in entries], str(taxonomies)])
    done = subprocess.run(
        [sys.executable, "-P", __file__], input=job, text=True, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return [[tuple(message) for message in each] for each in json.loads(done.stdout)]


def assert_same(result, plain):
    """Each finding has a message's code, and a place that the message names, if it names any."""
    ours = [f for f in result.findings if f.case.rule.startswith("VALID-")]
    assert Counter(f.rule for f in ours) == Counter(code for code, _ in plain)
    for finding in ours:
        places = [tuple(p) for code, named in plain if code == finding.rule for p in named]
        assert not places or (finding.location.file, finding.location.line) in places


def _validate(pages, taxonomies):
    from arelle import CntlrCmdLine

    files = [{"file": page} for page in pages]
    controller = CntlrCmdLine.parseAndRun(
        [
            *("--file", json.dumps([{"ixds": files}] if files[1:] else files)),
            *("--plugins", __file__ + "|inlineXbrlDocumentSet" * bool(files[1:])),
            *("--validate", "--utr", "--internetConnectivity", "offline"),
            *("--cacheDirectory", taxonomies, "--disablePersistentConfig"),
            *("--logFile", "logToBuffer"),
        ]
    )
    records = json.loads(controller.logHandler.getJson())["log"]
    return [(r["code"], _places(r)) for r in records if r["level"] not in ("info", "debug")]


def _places(record):
    refs = (ref for ref in record["refs"] if ref.get("sourceLine") and "://" not in ref["href"])
    return [(Path(ref["href"].partition("#")[0]).name, ref["sourceLine"]) for ref in refs]


def _load_transforms(transforms):
    from auditflow.xbrl.sandbox import sec_transforms

    transforms.update(sec_transforms(strict=True))


__pluginInfo__ = {
    "name": "SEC transforms",
    "version": "1",
    "description": "",
    "license": "Apache-2",
    "author": "",
    "copyright": "",
    "ModelManager.LoadCustomTransforms": _load_transforms,
}

if __name__ == "__main__":
    import logging

    filings, folder = json.load(sys.stdin)
    found = []
    for each in filings:
        found.append(_validate(each, folder))
        logging.getLogger("arelle").handlers.clear()
    json.dump(found, sys.stdout)
