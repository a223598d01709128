"""Remedies as a page words them. Errors and stored results have them for the command line."""

import re
from functools import cache

import jinja2

from auditflow.report import phrases
from auditflow.report.html import templates

_ASK = "ask whoever runs the app to"
_SIGNS = ("--", "`auditflow", " name ", "AUDITFLOW_")  # one is in each of the patterns
_REWORDINGS = {
    # Limits and taxonomies
    r"; raise --timeout": f"; {_ASK} allow more time",
    r"; raise --memory": f"; {_ASK} allow more memory",
    r"; run again with fewer --jobs": f"; try again, or {_ASK} audit fewer filings at once",
    r"; run once without --offline": f"; {_ASK} allow downloads",
    r"; try again(?=, or (run `auditflow taxonomy|put the file at AUDITFLOW_))": (
        f"; try again, or {_ASK} check its connection"
    ),
    r", or run `auditflow taxonomy install \S+`": "",
    r", or put the file at AUDITFLOW_TAXONOMY_DIR/\S*\w": " or to install the file",
    r"put the file at AUDITFLOW_TAXONOMY_DIR/\S*\w": f"{_ASK} install it",
    r"; (raise|set|check) (?=AUDITFLOW_)": rf"; {_ASK} \1 ",
    r"; please report it, with the output of a run under AUDITFLOW_DEBUG=1": f"; {_ASK} report it",
    # What an audit left out
    r" \(--rules (tieout|validity)\)": "",
    r" \(--validator edgar\)": "",
    r"; pass --validator (edgar|xule)": f"; {_ASK} turn it on",
    r"^--validator (edgar|xule) is not given": "This validator is not turned on",
    r"earlier filings \(--previous\)": "earlier filings; upload those, and then this one again",
    r"was given with --previous": "was at hand; upload one, and then this filing again",
    r": --previous has no earlier filing of the company": ": no earlier filing was at hand",
    r"--previous has nothing of this company that can be read": "No earlier filing can be read",
    r"when `auditflow fix` writes it": "when the corrected draft is made",
    # What to upload
    r"; name one, as FOLDER/NAME or ZIP/NAME, or give a folder to `auditflow screen`": (
        "; upload each as a zip of its own"
    ),
    r"; name the filing's -xbrl.zip, its folder, or its main .htm or .xml": (
        "; upload the filing's -xbrl.zip, or all of its files together"
    ),
    r"unpack it and name (what it holds|the folder)": "unpack it and upload its files",
    r"; unpack them and name the filing": "; unpack them and upload the filing's files",
    r"; name a single filing": "; upload a single filing",
    # What the store lacks
    r"; `auditflow runs` lists them": "; the Filings page lists them",
    r"; `auditflow findings` lists them": "; the Findings page lists them",
    r"; `auditflow accounts` lists them": "; choose one of those that the page offers",
    r"; `auditflow rules` lists them": "; choose one on the Findings page",
    r"those that `auditflow rules` lists": "those on the Findings page",
    r"take one from `auditflow explain`, with the same file and options": "reload the page",
    r"or check it with `auditflow accounts`": f"or {_ASK} check it",
    r"have its owner run `auditflow runs` once": "ask its owner to upgrade it",
}


def for_browser(text: str) -> str:
    if any(sign in text for sign in _SIGNS):
        for pattern, words in _REWORDINGS.items():
            text = re.sub(pattern, words, text)
    return text


@cache
def page_templates() -> jinja2.Environment:
    """The app's templates, whose filters for our own errors and reasons reword them."""
    pages = templates("auditflow.web", "auditflow.report").overlay()
    pages.filters = pages.filters | {
        "remedy": for_browser,
        "sentence": lambda clause: phrases.sentence(for_browser(clause or "")),
    }
    return pages
